package dev.isochron.support.driver;

import java.lang.management.ManagementFactory;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.ResourceBundle;
import javax.management.InstanceNotFoundException;
import javax.management.MBeanRegistrationException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/**
 * Removes what the drivers of one class loader have left in the JVM. {@link DriverRelease} defines
 * a copy of this class under that loader, so it can use no other class of ours.
 */
public final class Deregistration implements Runnable {
  private final ClassLoader drivers;

  public Deregistration(ClassLoader drivers) {
    this.drivers = drivers;
  }

  @Override
  public void run() {
    try {
      for (Driver driver : Collections.list(DriverManager.getDrivers())) {
        if (driver.getClass().getClassLoader() == drivers) {
          DriverManager.deregisterDriver(driver);
        }
      }
      unregisterBeans();
      stopThreads();
      ResourceBundle.clearCache(drivers);
    } catch (SQLException | MBeanRegistrationException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private void unregisterBeans() throws MBeanRegistrationException {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    for (ObjectName name : server.queryNames(null, null)) {
      try {
        if (server.getClassLoaderFor(name) == drivers) {
          server.unregisterMBean(name);
        }
      } catch (InstanceNotFoundException removedMeanwhile) {
        // Another thread has removed it.
      }
    }
  }

  /** MySQL's Connector/J leaves a thread running. */
  private void stopThreads() throws ReflectiveOperationException {
    try {
      Class<?> owner = drivers.loadClass("com.mysql.cj.jdbc.AbandonedConnectionCleanupThread");
      if (owner.getClassLoader() == drivers) {
        owner.getMethod("uncheckedShutdown").invoke(null);
      }
    } catch (ClassNotFoundException neverLoaded) {
      // Then it started no thread.
    }
  }
}
