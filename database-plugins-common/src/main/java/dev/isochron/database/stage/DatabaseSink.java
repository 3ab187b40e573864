package dev.isochron.database.stage;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.fault.PropertyNames;
import dev.isochron.database.table.Table;
import dev.isochron.database.write.WritePlan;
import io.cdap.cdap.api.data.batch.Output;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import io.cdap.cdap.api.dataset.lib.KeyValue;
import io.cdap.cdap.etl.api.Emitter;
import io.cdap.cdap.etl.api.FailureCollector;
import io.cdap.cdap.etl.api.PipelineConfigurer;
import io.cdap.cdap.etl.api.StageConfigurer;
import io.cdap.cdap.etl.api.batch.BatchRuntimeContext;
import io.cdap.cdap.etl.api.batch.BatchSink;
import io.cdap.cdap.etl.api.batch.BatchSinkContext;
import io.cdap.cdap.etl.api.validation.ValidationFailure;
import java.util.Objects;
import java.util.function.Function;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The batch sink of every database. */
public abstract class DatabaseSink
    extends BatchSink<StructuredRecord, MetricsKey, StructuredRecord> {
  private static final Logger LOG = LoggerFactory.getLogger(DatabaseSink.class);

  /** The stock plugins commit after this many rows. Here it only sizes the batches. */
  private static final String BATCH_SIZE_ARGUMENT = "io.cdap.plugin.db.output.commit.batch.size";

  private final Vendor vendor;
  @Nullable private MetricsKey key;

  protected DatabaseSink(Vendor vendor) {
    this.vendor = vendor;
  }

  /** CDAP finds a plugin's properties by the type of its field, so the subclass holds it. */
  protected abstract SinkConfig config();

  @Override
  public final void configurePipeline(PipelineConfigurer configurer) {
    StageConfigurer stage = configurer.getStageConfigurer();
    StageSetup setup = setup(stage.getFailureCollector());
    setup.validate(configurer, planner(setup.properties(), stage.getInputSchema()));
  }

  @Override
  public final void prepareRun(BatchSinkContext context) throws Exception {
    StageSetup setup = setup(context.getFailureCollector());
    String batchSize = context.getArguments().get(BATCH_SIZE_ARGUMENT);
    // Zero told the stock plugins to commit once, as every task here does.
    if (batchSize != null && !batchSize.trim().equals("0")) {
      setup.properties().setDefault(PropertyNames.BATCH_SIZE, batchSize);
    }
    Job<WritePlan> job =
        setup.prepare(context, planner(setup.properties(), context.getInputSchema()));
    context.addOutput(
        Output.of(setup.reference(context), new JobFormat(vendor.outputFormat(), job)));
  }

  private StageSetup setup(FailureCollector collector) {
    return new StageSetup(config(), vendor, collector, ValidationFailure::withInputSchemaField);
  }

  /** Without an input schema, each task checks the schema of its first record. */
  private Function<Database, WritePlan> planner(
      StageProperties properties, @Nullable Schema input) {
    String tableName = properties.required(PropertyNames.TABLE_NAME).orElse("");
    String schemaName = properties.text(PropertyNames.DB_SCHEMA_NAME).orElse(null);
    Function<WritePlan, WritePlan> options =
        SinkConfig.writeOptions(properties).andThen(vendor.writeOptions(properties));
    return database -> {
      Table table = database.table(schemaName, tableName);
      if (!table.isTransactional()) {
        LOG.warn("Table '{}' cannot roll back: a failed task will leave rows.", table.name());
      }
      WritePlan plan = options.apply(WritePlan.into(table));
      if (input != null) {
        plan.check(input, database.dialect().types());
      }
      return plan;
    };
  }

  @Override
  public final void initialize(BatchRuntimeContext context) {
    key = new MetricsKey(context.getMetrics());
  }

  @Override
  public final void transform(
      StructuredRecord record, Emitter<KeyValue<MetricsKey, StructuredRecord>> emitter) {
    emitter.emit(new KeyValue<>(Objects.requireNonNull(key), record));
  }
}
