package dev.isochron.database.connect.driver;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The driver property that ends a login which the server never answers. */
public final class LoginTimeout {
  private final String property;
  private final TimeUnit unit;
  private final boolean isSocketTimeout;
  private final List<String> followed;

  private LoginTimeout(
      String property, TimeUnit unit, boolean isSocketTimeout, List<String> followed) {
    this.property = property;
    this.unit = unit;
    this.isSocketTimeout = isSocketTimeout;
    this.followed = followed;
  }

  /** A property for the login alone. It stays unset if the user has any timeout for connecting. */
  public static LoginTimeout byProperty(String property, TimeUnit unit) {
    return new LoginTimeout(property, unit, false, Collections.emptyList());
  }

  /**
   * A timeout on every read, which is lifted after the login. It takes the value of the first
   * followed property that the user has set, so those must have the same unit.
   */
  public static LoginTimeout bySocketTimeout(String property, TimeUnit unit, String... followed) {
    return new LoginTimeout(property, unit, true, Arrays.asList(followed));
  }

  public String property() {
    return property;
  }

  public boolean isSocketTimeout() {
    return isSocketTimeout;
  }

  /** Rounded up, since zero would mean for ever. */
  public String value(Map<String, String> usersOwn, Duration limit) {
    double amount =
        followed.stream()
            .map(name -> usersOwn.getOrDefault(name, "").trim())
            .filter(text -> text.matches("\\d+(\\.\\d+)?"))
            .mapToDouble(Double::parseDouble)
            .findFirst()
            .orElse((double) limit.toNanos() / unit.toNanos(1));
    return Long.toString((long) Math.ceil(amount));
  }
}
