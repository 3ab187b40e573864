package dev.isochron.schema.stage;

import dev.isochron.schema.definition.SchemaEnvironment;
import io.cdap.cdap.api.plugin.PluginConfigurer;
import io.cdap.cdap.api.plugin.PluginProperties;
import io.cdap.cdap.etl.api.StageContext;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Driver;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Hadoop's file systems, and the Hive driver that is a plugin of the pipeline. */
final class StageEnvironment implements SchemaEnvironment {
  private static final String DRIVER_TYPE = "jdbc";
  private static final String DRIVER_NAME = "hive";
  private static final String DRIVER_ID = "hive.driver";

  private final Supplier<Optional<Class<? extends Driver>>> hiveDriver;

  private StageEnvironment(Supplier<Optional<Class<? extends Driver>>> hiveDriver) {
    this.hiveDriver = hiveDriver;
  }

  /** A run can load only the plugins that were asked for here. */
  static SchemaEnvironment registering(PluginConfigurer configurer, boolean mayNeedHive) {
    Class<Driver> driver =
        mayNeedHive
            ? configurer.usePluginClass(
                DRIVER_TYPE, DRIVER_NAME, DRIVER_ID, PluginProperties.builder().build())
            : null;
    return new StageEnvironment(() -> Optional.ofNullable(driver));
  }

  static SchemaEnvironment of(StageContext context) {
    return new StageEnvironment(
        () -> {
          try {
            return Optional.of(context.<Driver>loadPluginClass(DRIVER_ID));
          } catch (IllegalArgumentException e) {
            return Optional.empty();
          }
        });
  }

  @Override
  public InputStream open(String path) throws IOException {
    Path file = new Path(path);
    return file.getFileSystem(new Configuration()).open(file);
  }

  @Override
  public Optional<Class<? extends Driver>> hiveDriver() {
    return hiveDriver.get();
  }
}
