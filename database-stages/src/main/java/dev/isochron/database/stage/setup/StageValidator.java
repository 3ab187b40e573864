package dev.isochron.database.stage.setup;

import dev.isochron.database.dialect.Database;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.properties.StageProperties;
import io.cdap.cdap.api.plugin.PluginConfigurer;
import io.cdap.cdap.api.plugin.PluginProperties;
import io.cdap.cdap.etl.api.FailureCollector;
import io.cdap.cdap.etl.api.validation.ValidationFailure;
import java.sql.Driver;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** One check of a plugin's properties before any run, which reports its faults to CDAP. */
public final class StageValidator {
  private static final String STUDIO_PACKAGE = "io.cdap.cdap.datapipeline.service.";

  private final StageProperties properties;
  private final StageConnection connection;
  private final Vendor vendor;
  private final FailureCollector collector;
  private final BiConsumer<ValidationFailure, String> pointAtField;

  public StageValidator(
      StageSetup setup,
      FailureCollector collector,
      BiConsumer<ValidationFailure, String> pointAtField) {
    this.properties = setup.properties();
    this.connection = setup.connection();
    this.vendor = setup.vendor();
    this.collector = collector;
    this.pointAtField = pointAtField;
  }

  /** For a plugin that has no fields. */
  public StageValidator(StageSetup setup, FailureCollector collector) {
    this(setup, collector, (failure, field) -> {});
  }

  /**
   * Whether someone pressed Validate or Get Schema, and wants every check that can be made. A
   * deployment must accept whatever might run: people put a macro into a stage whose table or
   * server is not there yet. CDAP makes the same call for both, so only the caller tells.
   */
  public static boolean isForStudio() {
    return Stream.of(Thread.currentThread().getStackTrace())
        .anyMatch(frame -> frame.getClassName().startsWith(STUDIO_PACKAGE));
  }

  /** Registers the driver, and does the work on the database unless a macro stands in the way. */
  public <T> Optional<T> check(PluginConfigurer configurer, Function<Database, Optional<T>> work) {
    boolean mayConnect = isForStudio() || properties.isComplete();
    return check(configurer, StageSetup.DRIVER_ID, mayConnect, work);
  }

  public <T> Optional<T> check(
      PluginConfigurer configurer,
      String driverId,
      boolean mayConnect,
      Function<Database, Optional<T>> work) {
    properties.faults().forEach(this::add);
    Optional<Class<Driver>> driver = register(configurer, driverId);
    Optional<T> result = Optional.empty();
    if (mayConnect && connection.isKnown() && driver.isPresent()) {
      try (Database database = connection.open(driver.get(), Duration.ZERO)) {
        result = work.apply(database);
      } catch (FaultException e) {
        // The work took a macro or a bad value for unset, and may have missed it.
        e.faults().stream()
            .filter(fault -> fault.properties().stream().allMatch(properties::knows))
            .forEach(this::add);
      }
    }
    collector.getOrThrowException();
    return result;
  }

  private Optional<Class<Driver>> register(PluginConfigurer configurer, String id) {
    if (!connection.driverName().isPresent()) {
      return Optional.empty();
    }
    String name = connection.driverName().get();
    String type = connection.driverType();
    Class<Driver> driver =
        configurer.usePluginClass(type, name, id, PluginProperties.builder().build());
    if (driver == null) {
      add(Fault.of(
              "There is no " + type + " plugin named '" + name + "'.",
              "Install the JDBC driver under that name, or correct jdbcPluginName.",
              PropertyNames.JDBC_PLUGIN_NAME))
          .withPluginNotFound(id, name, type);
    }
    return Optional.ofNullable(driver);
  }

  private ValidationFailure add(Fault fault) {
    ValidationFailure failure = collector.addFailure(fault.problem(), fault.remedy());
    fault.properties().stream()
        .map(name -> vendor.propertyFor(name, properties))
        .map(name -> properties.isFromSavedConnection(name) ? PropertyNames.CONNECTION : name)
        .distinct()
        .forEach(failure::withConfigProperty);
    fault.field().ifPresent(field -> pointAtField.accept(failure, field));
    return failure;
  }
}
