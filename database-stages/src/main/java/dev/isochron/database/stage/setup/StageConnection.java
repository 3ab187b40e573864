package dev.isochron.database.stage.setup;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.metadata.Listing;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.driver.DriverRelease;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.values.Sha256;
import java.sql.Driver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The connection that a plugin's properties describe, and the driver that it needs. */
public final class StageConnection {
  private static final Pattern ADDRESS =
      Pattern.compile("(?i)^[^?;]*?//(?:[^/?;]*@)?([^/?;]*)|\\((?:HOST|PORT)\\s*=([^)]*)");

  private final StageProperties properties;
  private final Vendor vendor;
  private final Optional<String> driverName;
  private final String driverType;
  private final Optional<ConnectionSpec.Builder> builder;
  private final boolean isKnown;

  /**
   * Create it before anything else reads the properties, since it merges in a saved connection's.
   */
  StageConnection(StageProperties properties, Vendor vendor) {
    this.properties = properties;
    this.vendor = vendor;
    boolean isDescribed =
        properties.useSavedConnection(
            vendor.levels().contains(Listing.Entry.DATABASE)
                ? Collections.singletonList(PropertyNames.DATABASE)
                : Collections.emptyList());
    driverName =
        isDescribed ? properties.required(PropertyNames.JDBC_PLUGIN_NAME) : Optional.empty();
    driverType = vendor.driverPluginType(properties);
    builder = isDescribed ? ConnectionProperties.read(properties, vendor) : Optional.empty();
    isKnown = properties.isComplete();
  }

  /** Whether its properties are valid and free of macros. */
  public boolean isKnown() {
    return isKnown;
  }

  Optional<String> driverName() {
    return driverName;
  }

  String driverType() {
    return driverType;
  }

  /** Only for a connection that is known. */
  public ConnectionSpec.Builder builder() {
    return builder.orElseThrow(IllegalStateException::new);
  }

  ConnectionSpec spec(Class<Driver> driver, Duration retryTimeout) {
    vendor.finish(builder(), driver.getName(), properties);
    return builder().retryTimeout(retryTimeout).through(driver.getName());
  }

  Database open(Class<Driver> driver, Duration retryTimeout) {
    DriverRelease.arrange(driver);
    return Database.open(spec(driver, retryTimeout), driver.getClassLoader());
  }

  /** A hash of the server's host and port, which ignores the rest of the URL. */
  public String server() {
    List<String> address = new ArrayList<>();
    Matcher found = ADDRESS.matcher(builder().url());
    while (found.find()) {
      address.add(
          (found.group(1) == null ? found.group(2) : found.group(1)).toLowerCase(Locale.ROOT));
    }
    return Sha256.of(address.toArray(new String[0])).substring(0, 16);
  }
}
