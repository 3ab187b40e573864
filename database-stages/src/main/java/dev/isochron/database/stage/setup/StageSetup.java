package dev.isochron.database.stage.setup;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.stage.format.Job;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.support.run.RunFailure;
import io.cdap.cdap.api.plugin.PluginConfig;
import io.cdap.cdap.etl.api.StageContext;
import io.cdap.cdap.etl.api.batch.BatchContext;
import java.io.Serializable;
import java.sql.Driver;
import java.time.Duration;
import java.util.function.Function;

/** A plugin's properties and connection, and their use at the start of a run. */
public final class StageSetup {
  public static final String DRIVER_ID = "jdbc.driver";

  /** CDAP gives prepareRun 30 seconds. */
  private static final Duration RETRY_TIMEOUT_IN_PREPARE = Duration.ofSeconds(15);

  private static final Duration RETRY_TIMEOUT_IN_TASKS = Duration.ofMinutes(1);

  private final StageProperties properties;
  private final Vendor vendor;
  private final StageConnection connection;

  public StageSetup(StageProperties properties, Vendor vendor) {
    this.properties = properties;
    this.vendor = vendor;
    this.connection = new StageConnection(properties, vendor);
  }

  public StageSetup(PluginConfig config, Vendor vendor) {
    this(StageProperties.of(config), vendor);
  }

  public StageProperties properties() {
    return properties;
  }

  public Vendor vendor() {
    return vendor;
  }

  public StageConnection connection() {
    return connection;
  }

  /** Makes the plan at the start of a run, when every macro is known. */
  public <P extends Serializable> Job<P> prepare(
      BatchContext context, Function<Database, P> planner) {
    P plan = onDatabase(context, RETRY_TIMEOUT_IN_PREPARE, planner);
    return new Job<>(
        context.getStageName(),
        connection.spec(registeredDriver(context), RETRY_TIMEOUT_IN_TASKS),
        plan);
  }

  /** Does all the work of an action. */
  public <T> T run(StageContext context, Function<Database, T> work) {
    return onDatabase(context, RETRY_TIMEOUT_IN_TASKS, work);
  }

  /** For what a stage does at the end of a run that it has prepared. */
  public static ClassLoader driversOf(BatchContext context) {
    return context.loadPluginClass(DRIVER_ID).getClassLoader();
  }

  private <T> T onDatabase(
      StageContext context, Duration retryTimeout, Function<Database, T> work) {
    try {
      FaultException.throwIfAny(properties.faults());
      try (Database database = connection.open(registeredDriver(context), retryTimeout)) {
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
          "The driver that jdbcPluginName's macro names is not part of this run: it is not installed, or a stage was invalid with the run's arguments.",
          "Validate the stages with the macros' values filled in.",
          PropertyNames.JDBC_PLUGIN_NAME);
    }
  }
}
