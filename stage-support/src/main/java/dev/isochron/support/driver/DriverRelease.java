package dev.isochron.support.driver;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets go of a driver once CDAP has closed its class loader. Each deployment, validation and run
 * loads the driver anew, and a driver registers itself with the JVM. That would keep its loader for
 * good, and through it the pipeline's and Spark's.
 *
 * <p>It cannot be done sooner, since other stages share the driver, and a driver may stop its
 * timers when it is deregistered. CDAP tells nobody of the closing, so a thread looks for it.
 */
public final class DriverRelease {
  private static final Logger LOG = LoggerFactory.getLogger(DriverRelease.class);
  private static final long POLL_MILLIS = 1000;
  private static final Set<ClassLoader> WATCHED = ConcurrentHashMap.newKeySet();

  private DriverRelease() {}

  /** The same by name. A class that cannot be loaded is left for the caller's login to report. */
  public static void arrange(ClassLoader drivers, String driverClass) {
    try {
      arrange(drivers.loadClass(driverClass));
    } catch (ClassNotFoundException | LinkageError e) {
      LOG.debug("There is no driver {} to release.", driverClass, e);
    }
  }

  /** Does nothing for a driver on our own class path, which lives as long as we do. */
  public static void arrange(Class<?> driver) {
    ClassLoader loader = driver.getClassLoader();
    if (!(loader instanceof URLClassLoader) || isOurs(loader) || !WATCHED.add(loader)) {
      return;
    }
    try {
      Runnable deregistration = deregistrationIn(loader);
      // Oracle's driver loads classes as it deregisters, and its loader is closed by then.
      if (driver.getName().startsWith("oracle.")) {
        loadJarOf(driver);
      }
      Thread thread =
          new Thread(() -> releaseOnClose(driver, deregistration), "isochron-driver-release");
      thread.setDaemon(true);
      thread.start();
    } catch (IOException | ReflectiveOperationException e) {
      LOG.warn("The driver {} will stay in memory after this run.", driver.getName(), e);
    }
  }

  private static boolean isOurs(ClassLoader loader) {
    ClassLoader ours = DriverRelease.class.getClassLoader();
    while (ours != null && ours != loader) {
      ours = ours.getParent();
    }
    return ours != null;
  }

  /** No class is initialized. */
  private static void loadJarOf(Class<?> driver) throws IOException {
    URL file = driver.getResource("/" + fileOf(driver));
    if (file == null || !file.getProtocol().equals("jar")) {
      return;
    }
    JarURLConnection connection = (JarURLConnection) file.openConnection();
    connection.setUseCaches(false);
    try (JarFile jar = connection.getJarFile()) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class")) {
          load(entry.getName().replaceFirst("\\.class$", "").replace('/', '.'), driver);
        }
      }
    }
  }

  private static void load(String name, Class<?> driver) {
    try {
      driver.getClassLoader().loadClass(name);
    } catch (ClassNotFoundException | LinkageError e) {
      LOG.trace("{} needs an optional library", name, e);
    }
  }

  private static void releaseOnClose(Class<?> driver, Runnable deregistration) {
    URLClassLoader loader = (URLClassLoader) driver.getClassLoader();
    try {
      // A closed loader finds nothing.
      while (loader.findResource(fileOf(driver)) != null) {
        Thread.sleep(POLL_MILLIS);
      }
      deregistration.run();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException | LinkageError e) {
      LOG.warn("The driver {} stays in memory.", driver.getName(), e);
    } finally {
      WATCHED.remove(loader);
    }
  }

  /** {@code DriverManager} gives up a driver only to a class whose own loader can see it. */
  private static Runnable deregistrationIn(ClassLoader drivers)
      throws IOException, ReflectiveOperationException {
    ByteArrayOutputStream code = new ByteArrayOutputStream();
    try (InputStream in =
        Deregistration.class.getResourceAsStream("/" + fileOf(Deregistration.class))) {
      if (in == null) {
        throw new IOException("The plugin's class loader is closed");
      }
      for (int next = in.read(); next >= 0; next = in.read()) {
        code.write(next);
      }
    }
    return new ChildLoader(drivers)
        .define(code.toByteArray())
        .asSubclass(Runnable.class)
        .getConstructor(ClassLoader.class)
        .newInstance(drivers);
  }

  private static String fileOf(Class<?> type) {
    return type.getName().replace('.', '/') + ".class";
  }

  private static final class ChildLoader extends ClassLoader {
    ChildLoader(ClassLoader parent) {
      super(parent);
    }

    Class<?> define(byte[] code) {
      return defineClass(Deregistration.class.getName(), code, 0, code.length);
    }
  }
}
