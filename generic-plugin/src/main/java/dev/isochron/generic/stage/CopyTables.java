package dev.isochron.generic.stage;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.support.run.Lineage;
import dev.isochron.support.run.RunFailure;
import dev.isochron.transfer.copy.CopyPlan;
import dev.isochron.transfer.copy.DatabaseCopier;
import dev.isochron.transfer.copy.PlannedTable;
import dev.isochron.transfer.copy.TableProgress;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Name;
import io.cdap.cdap.api.annotation.Plugin;
import io.cdap.cdap.api.plugin.PluginContext;
import io.cdap.cdap.api.plugin.PluginProperties;
import io.cdap.cdap.api.spark.AbstractSpark;
import io.cdap.cdap.api.spark.JavaSparkExecutionContext;
import io.cdap.cdap.api.spark.JavaSparkMain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The {@code CopyTables} stage: the command's copier on Spark's driver, with its ranges in tasks.
 * It is a Spark program, since planning may outlast a source's 30 seconds, and its commit must be
 * able to fail the run.
 */
@Plugin(type = "sparkprogram")
@Name("CopyTables")
@Description(
    "Copies tables between two databases, with their keys and indexes: all of them, or none.")
public final class CopyTables extends AbstractSpark implements JavaSparkMain {
  private static final Logger LOG = LoggerFactory.getLogger(CopyTables.class);

  /** The pipeline's own main class, which fills in the macros and then calls {@link #run}. */
  private static final String MAIN_CLASS = "io.cdap.cdap.datapipeline.JavaSparkMainWrapper";

  private final CopyTablesConfig config;

  public CopyTables(CopyTablesConfig config) {
    this.config = config;
  }

  /** At deployment. It does not connect: an earlier step may make the database. */
  @Override
  protected void configure() {
    setMainClassName(MAIN_CLASS);
    // Fails for a bad property.
    request();
    StageProperties properties = StageProperties.of(config);
    CopyEndpoint.SIDES.stream()
        .map(side -> properties.text(CopyEndpoint.driverProperty(side)).orElse(""))
        .distinct()
        .forEach(this::useDriver);
  }

  private void useDriver(String name) {
    if (usePluginClass(
            "jdbc", name, CopyEndpoint.driverId(name), PluginProperties.builder().build())
        == null) {
      throw new FaultException(
          "There is no jdbc plugin named '" + name + "'.",
          "Install the JDBC driver under that name, or correct sourceJdbcPluginName or targetJdbcPluginName.");
    }
  }

  private CopyTablesRequest request() {
    return new CopyTablesRequest(config.getProperties().getProperties(), config::containsMacro);
  }

  @Override
  public void run(JavaSparkExecutionContext context) throws Exception {
    String stage = context.getSpecification().getProperty("stage.name");
    try {
      copy(context, stage);
    } catch (FaultException e) {
      throw RunFailure.report(stage, e);
    }
  }

  private void copy(JavaSparkExecutionContext context, String stage) throws IOException {
    // It comes first, since YARN waits only so long for one. CDAP stops it.
    JavaSparkContext spark =
        new JavaSparkContext(new SparkConf().set("spark.speculation", "false"));
    PluginContext plugins = context.getPluginContext();
    CopyTablesRequest request = request();
    CopyEndpoint source =
        CopyEndpoint.of("source", config.getProperties().getProperties(), plugins);
    CopyEndpoint target =
        CopyEndpoint.of("target", config.getProperties().getProperties(), plugins);
    try (DatabasePool from = source.pool(plugins);
        DatabasePool to = target.pool(plugins)) {
      CopyPlan plan;
      try (Database reading = from.open();
          Database writing = to.open()) {
        plan = request.plan(reading, writing, spark.defaultParallelism());
      }
      plan.leftBehind().forEach(left -> LOG.warn("Left behind: {}.", left));
      // CDAP runs a Spark program in a preview too.
      if (context.getDataTracer(stage).isEnabled()) {
        return;
      }
      DatabaseCopier copier =
          new DatabaseCopier(from, to, plan, new SparkRanges(spark, plugins, source, target));
      CopyTablesReport report =
          new CopyTablesReport(context.getMetrics(), stage, copier.progress());
      try {
        copier.run();
      } catch (FaultException e) {
        FaultException.throwIfAny(faultsByTable(e, copier.progress()));
        throw e;
      } finally {
        afterCopy(report, context, stage, plan, copier.progress());
      }
    }
  }

  /** The tables have their outcome by now, which a failure to record it must not contradict. */
  private void afterCopy(
      CopyTablesReport report,
      JavaSparkExecutionContext context,
      String stage,
      CopyPlan plan,
      List<TableProgress> progress) {
    List<PlannedTable> copied =
        IntStream.range(0, progress.size())
            .filter(i -> progress.get(i).status() == TableProgress.Status.COPIED)
            .mapToObj(plan.plannedTables()::get)
            .collect(Collectors.toList());
    try {
      report.close();
      if (!copied.isEmpty()) {
        CopyTablesLineage.record(
            context,
            Lineage.check(StageProperties.of(config)).orElse(Lineage.datasetName(stage)),
            copied);
      }
    } catch (Exception e) {
      LOG.warn("The copy's metrics or lineage could not be recorded.", e);
    }
  }

  /** Empty if no table is to blame. Table by table, the copier's own failure only counts them. */
  private static List<Fault> faultsByTable(FaultException failure, List<TableProgress> tables) {
    List<Fault> faults = new ArrayList<>();
    for (TableProgress table : tables) {
      Optional.ofNullable(table.failure())
          .ifPresent(
              own ->
                  own.faults()
                      .forEach(
                          fault ->
                              faults.add(
                                  fault.after("Table '" + table.name() + "' was not copied."))));
    }
    if (!faults.isEmpty()
        && tables.stream().map(TableProgress::failure).noneMatch(failure::equals)) {
      faults.addAll(failure.faults());
    }
    return faults;
  }
}
