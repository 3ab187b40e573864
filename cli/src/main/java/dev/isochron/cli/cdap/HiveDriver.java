package dev.isochron.cli.cdap;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Driver;

/**
 * Hive's JDBC driver, for definitions of the kind hive. It is large and holds its own copies of
 * other libraries, so it is kept off the class path and installed only where it is asked for.
 */
public final class HiveDriver {
  public static final String NAME = "hive";
  public static final String URL_PREFIX = "jdbc:hive2:";

  static final String CLASS_NAME = "org.apache.hive.jdbc.HiveDriver";

  private HiveDriver() {}

  /** Each call has a class loader of its own. */
  public static Class<? extends Driver> load(Installation installation) {
    try {
      URL[] jar = {installation.hiveDriver().toUri().toURL()};
      return new URLClassLoader(jar, new SharingLogs())
          .loadClass(CLASS_NAME)
          .asSubclass(Driver.class);
    } catch (MalformedURLException | ClassNotFoundException e) {
      throw new CliException("Hive's driver cannot be loaded: " + e, e);
    }
  }

  /** The JDK and our SLF4J, since the driver's own would print to the terminal. */
  private static final class SharingLogs extends ClassLoader {
    SharingLogs() {
      super(ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (!name.startsWith("org.slf4j.")) {
        throw new ClassNotFoundException(name);
      }
      return HiveDriver.class.getClassLoader().loadClass(name);
    }
  }
}
