package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.cli.cdap.BundledDriver;
import dev.isochron.cli.cdap.Pause;
import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.it.servers.ClosedPort;
import dev.isochron.it.servers.Product;
import dev.isochron.support.driver.DriverRelease;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** A driver that was loaded for one run, as CDAP does it, leaves with its class loader. */
class DriverReleaseIT {
  @Test
  void eachDriversClosedLoaderIsCollected() throws Exception {
    Map<Product, WeakReference<ClassLoader>> loaders = new EnumMap<>(Product.class);
    for (BundledDriver driver : BundledDriver.all()) {
      for (Product product : Product.selected()) {
        if (product.driverName().equals(driver.name())) {
          // A run's threads end with it, and their thread locals too.
          FutureTask<WeakReference<ClassLoader>> run = new FutureTask<>(() -> use(product, driver));
          new Thread(run).start();
          loaders.put(product, run.get());
        }
      }
    }

    Pause.until(
        () -> {
          System.gc();
          loaders.values().removeIf(loader -> loader.get() == null);
          return loaders.isEmpty();
        },
        Duration.ofMinutes(1));

    assertThat(loaders.keySet()).isEmpty();
  }

  private static WeakReference<ClassLoader> use(Product product, BundledDriver driver)
      throws IOException {
    URL[] jar = {driver.jar().toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader())) {
      // Oracle's stand-in is not the driver, so that one gets a port that refuses.
      ConnectionSpec.Builder connection =
          product == Product.ORACLE
              ? ConnectionSpec.to(ClosedPort.fillIn("jdbc:oracle:thin:@//127.0.0.1:CLOSED/none"))
              : product.server().cheapConnectionSpec();
      DriverRelease.arrange(loader, driver.className());
      Engine engine = new Engine(connection.through(driver.className())).through(loader);
      if (product == Product.ORACLE) {
        assertThatThrownBy(engine::open).hasMessageStartingWith("Could not connect");
      } else {
        engine.open().close();
      }
      return new WeakReference<>(loader);
    }
  }
}
