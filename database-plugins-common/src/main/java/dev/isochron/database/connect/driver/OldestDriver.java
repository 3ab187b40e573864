package dev.isochron.database.connect.driver;

import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The first version of a vendor's driver with which values are known to be exact. */
public final class OldestDriver {
  private static final Pattern VERSION = Pattern.compile("\\d{1,6}(\\.\\d{1,6})+");

  private final String name;
  private final String classPrefix;
  private final String version;

  /** A driver whose class has another prefix is someone else's, and has versions of its own. */
  public OldestDriver(String name, String classPrefix, String version) {
    this.name = name;
    this.classPrefix = classPrefix;
    this.version = version;
  }

  public DriverInternals internals() {
    return new DriverInternals(classPrefix);
  }

  /** Before the login, which an old driver may fail with an error that does not say why. */
  public void check(Driver driver) {
    check(driver, driver.getMajorVersion() + "." + driver.getMinorVersion());
  }

  /** Only a connection tells the rest of the version. */
  public void check(Driver driver, Connection connection) throws SQLException {
    if (isVendors(driver)) {
      check(driver, String.valueOf(connection.getMetaData().getDriverVersion()));
    }
  }

  private boolean isVendors(Driver driver) {
    return driver.getClass().getName().startsWith(classPrefix);
  }

  private void check(Driver driver, String description) {
    Matcher actual = VERSION.matcher(description);
    if (isVendors(driver) && actual.find() && isOlder(actual.group())) {
      throw new FaultException(
          "The JDBC driver " + name + " " + actual.group() + " is too old to keep values exact.",
          "Install " + name + " " + version + " or later.",
          PropertyNames.JDBC_PLUGIN_NAME);
    }
  }

  /** By the parts that both versions have. */
  private boolean isOlder(String actual) {
    String[] own = actual.split("\\.", -1);
    String[] least = version.split("\\.", -1);
    for (int part = 0; part < Math.min(own.length, least.length); part++) {
      int difference = Integer.parseInt(own[part]) - Integer.parseInt(least[part]);
      if (difference != 0) {
        return difference < 0;
      }
    }
    return false;
  }
}
