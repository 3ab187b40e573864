package dev.isochron.database.stage;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.fault.Fault;
import dev.isochron.database.fault.FaultException;
import dev.isochron.database.fault.PropertyNames;
import io.cdap.cdap.api.plugin.PluginConfig;
import io.cdap.cdap.etl.api.StageContext;
import io.cdap.cdap.etl.api.batch.BatchContext;
import java.io.Serializable;
import java.sql.Driver;
import java.time.Duration;
import java.util.function.Function;

/** A plugin's properties and connection, and their use at the start of a run. */
final class StageSetup {
  static final String DRIVER_ID = "jdbc.driver";

  /** CDAP gives prepareRun 30 seconds. */
  private static final Duration PATIENCE_IN_PREPARING = Duration.ofSeconds(15);

  private static final Duration PATIENCE_IN_TASKS = Duration.ofMinutes(1);

  private final StageProperties properties;
  private final Vendor vendor;
  private final StageConnection connection;

  StageSetup(StageProperties properties, Vendor vendor) {
    this.properties = properties;
    this.vendor = vendor;
    this.connection = new StageConnection(properties, vendor);
  }

  StageSetup(PluginConfig config, Vendor vendor) {
    this(StageProperties.of(config), vendor);
  }

  StageProperties properties() {
    return properties;
  }

  Vendor vendor() {
    return vendor;
  }

  StageConnection connection() {
    return connection;
  }

  /** Makes the plan at the start of a run, when every macro is known. */
  <P extends Serializable> Job<P> prepare(BatchContext context, Function<Database, P> planner) {
    P plan = onDatabase(context, PATIENCE_IN_PREPARING, planner);
    return new Job<>(
        context.getStageName(),
        connection.spec(registeredDriver(context), PATIENCE_IN_TASKS),
        plan);
  }

  /** Does all the work of an action. */
  <T> T run(StageContext context, Function<Database, T> work) {
    return onDatabase(context, PATIENCE_IN_TASKS, work);
  }

  /** For what a stage does at the end of a run that it has prepared. */
  static ClassLoader driversOf(BatchContext context) {
    return context.loadPluginClass(DRIVER_ID).getClassLoader();
  }

  private <T> T onDatabase(StageContext context, Duration patience, Function<Database, T> work) {
    try {
      FaultException.throwIfAny(properties.faults());
      try (Database database = connection.open(registeredDriver(context), patience)) {
        return work.apply(database);
      }
    } catch (FaultException e) {
      throw RunFailure.report(context.getStageName(), e);
    }
  }

  /** CDAP validates again once macros are known, and runs the pipeline even if that fails. */
  private static Class<Driver> registeredDriver(StageContext context) {
    try {
      return context.loadPluginClass(DRIVER_ID);
    } catch (IllegalArgumentException e) {
      throw new FaultException(
          Fault.of(
              "The driver that jdbcPluginName's macro names is not part of this run: it is not installed, or a stage was invalid with the run's arguments.",
              "Validate the stages with the macros' values filled in.",
              PropertyNames.JDBC_PLUGIN_NAME));
    }
  }
}
