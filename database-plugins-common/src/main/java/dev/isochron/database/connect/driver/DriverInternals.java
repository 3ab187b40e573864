package dev.isochron.database.connect.driver;

import java.lang.reflect.Field;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads what a vendor's driver knows and JDBC has no method for. Where a version of that driver
 * lacks the member, a warning says once what is lost. Other drivers are not expected to have it.
 */
public final class DriverInternals {
  private static final Logger LOG = LoggerFactory.getLogger(DriverInternals.class);
  private static final Set<String> WARNED = ConcurrentHashMap.newKeySet();

  private final String classPrefix;

  /** The vendor's classes start with this prefix. */
  public DriverInternals(String classPrefix) {
    this.classPrefix = classPrefix;
  }

  public boolean owns(Object object) {
    return object.getClass().getName().startsWith(classPrefix);
  }

  /**
   * Follows a path of fields and public getters, such as {@code session.getId()}. Empty for another
   * driver's object, and where a step is null or missing.
   *
   * @param loss what a missing step costs the user, to follow "so" in the warning
   */
  public <T> Optional<T> read(Object start, String path, Class<T> type, String loss) {
    try {
      return Optional.ofNullable(follow(start, path, type));
    } catch (ReflectiveOperationException | RuntimeException e) {
      warnOfMissing(start, path, loss);
      return Optional.empty();
    }
  }

  /** The same, for a value that exactness depends on. */
  public static <T> T require(Object start, String path, Class<T> type, String loss)
      throws SQLException {
    try {
      return Objects.requireNonNull(follow(start, path, type));
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw new SQLFeatureNotSupportedException(describe(start, path, loss), e);
    }
  }

  public void write(Object target, String name, Object value, String loss) {
    try {
      field(target.getClass(), name).set(target, value);
    } catch (ReflectiveOperationException | RuntimeException e) {
      warnOfMissing(target, name, loss);
    }
  }

  public void warnOfMissing(Object owner, String member, String loss) {
    if (owns(owner)) {
      warnOnce(describe(owner, member, loss));
    }
  }

  static void warnOnce(String message) {
    if (WARNED.add(message)) {
      LOG.warn(message);
    }
  }

  private static String describe(Object owner, String member, String loss) {
    return "The JDBC driver's "
        + owner.getClass().getName()
        + " has no "
        + member
        + ", so "
        + loss
        + ". Use another version of the driver.";
  }

  @Nullable
  private static <T> T follow(Object start, String path, Class<T> type)
      throws ReflectiveOperationException {
    Object value = start;
    for (String step : path.split("\\.", -1)) {
      if (value == null) {
        break;
      }
      value =
          step.endsWith("()")
              ? value.getClass().getMethod(step.replace("()", "")).invoke(value)
              : field(value.getClass(), step).get(value);
    }
    return type.cast(value);
  }

  private static Field field(Class<?> type, String name) throws NoSuchFieldException {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      if (type.getSuperclass() == null) {
        throw e;
      }
      return field(type.getSuperclass(), name);
    }
  }
}
