package dev.isochron.database.stage.sink;

import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.stage.format.Job;
import dev.isochron.database.stage.format.LoadCommitter;
import dev.isochron.database.stage.format.MetricsKey;
import dev.isochron.database.stage.format.SinkPlan;
import dev.isochron.database.stage.format.SpoolLocation;
import dev.isochron.database.stage.setup.StageSetup;
import dev.isochron.database.stage.setup.StageValidator;
import dev.isochron.database.stage.setup.Vendor;
import dev.isochron.database.stage.watermark.ChangeFeed;
import dev.isochron.database.stage.watermark.ChangesRequest;
import dev.isochron.database.stage.watermark.DeliveryMarkers;
import dev.isochron.database.stage.watermark.SinkModes;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.proof.LoadProof;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.support.run.JobFormat;
import dev.isochron.support.run.Lineage;
import dev.isochron.support.run.RunId;
import dev.isochron.values.Field;
import io.cdap.cdap.api.data.batch.Output;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import io.cdap.cdap.api.dataset.lib.KeyValue;
import io.cdap.cdap.etl.api.Emitter;
import io.cdap.cdap.etl.api.PipelineConfigurer;
import io.cdap.cdap.etl.api.StageConfigurer;
import io.cdap.cdap.etl.api.batch.BatchRuntimeContext;
import io.cdap.cdap.etl.api.batch.BatchSink;
import io.cdap.cdap.etl.api.batch.BatchSinkContext;
import io.cdap.cdap.etl.api.validation.ValidationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.Nullable;

/** The batch sink of every database. */
public abstract class DatabaseSink
    extends BatchSink<StructuredRecord, MetricsKey, StructuredRecord> {
  /**
   * How pipelines for the stock plugins size their batches. Despite its name, it causes no commit.
   */
  private static final String BATCH_SIZE_ARGUMENT = "io.cdap.plugin.db.output.commit.batch.size";

  private final Vendor vendor;
  @Nullable private MetricsKey key;
  @Nullable private Job<SinkPlan> job;

  protected DatabaseSink(Vendor vendor) {
    this.vendor = vendor;
  }

  /** CDAP finds a plugin's properties by the type of its field, so the subclass holds it. */
  protected abstract SinkConfig config();

  @Override
  public final void configurePipeline(PipelineConfigurer configurer) {
    StageConfigurer stage = configurer.getStageConfigurer();
    StageSetup setup = new StageSetup(config(), vendor);
    StageProperties properties = setup.properties();
    Lineage.check(properties);
    LoadSpec load = loadSpec(properties, false);
    SpoolLocation.named(properties);
    Schema input = stage.getInputSchema();
    // These decide which of the fields are written.
    if (input != null
        && properties.knows(
            PropertyNames.OPERATION_NAME,
            PropertyNames.OPERATION_FIELD,
            PropertyNames.RELATION_TABLE_KEY,
            PropertyNames.COLUMNS,
            PropertyNames.EVOLVE_SCHEMA)) {
      writtenFields(input, properties).ifPresent(load::input);
    }
    boolean canCheck =
        properties.knows(
            PropertyNames.TABLE_NAME, PropertyNames.DB_SCHEMA_NAME, PropertyNames.CREATE_TABLE);
    StageValidator.of(setup, configurer)
        .pointingAtFields(ValidationFailure::withInputSchemaField)
        .check(database -> canCheck ? Optional.of(load.check(database)) : Optional.empty());
  }

  @Override
  public final void prepareRun(BatchSinkContext context) throws Exception {
    StageSetup setup = new StageSetup(config(), vendor);
    Lineage lineage = new Lineage(setup.properties());
    String batchSize = context.getArguments().get(BATCH_SIZE_ARGUMENT);
    // Zero asks the stock plugins for one batch of any size, which could exhaust the heap.
    if (batchSize != null && !batchSize.trim().equals("0")) {
      setup.properties().setDefault(PropertyNames.BATCH_SIZE, batchSize);
    }
    LoadSpec load = loadSpec(setup.properties(), ChangesRequest.replacesRowsOf(context));
    Optional<String> spoolPath = SpoolLocation.named(setup.properties());
    Optional<List<Field>> input =
        Optional.ofNullable(context.getInputSchema())
            .flatMap(schema -> writtenFields(schema, setup.properties()));
    input.ifPresent(load::input);
    List<String> written = new ArrayList<>();
    String runId = RunId.of(context).orElse(null);
    String name = context.getPipelineName() + "/" + context.getStageName();
    // A preview runs no output format, and must create nothing.
    job =
        setup.prepare(
            context,
            database -> {
              boolean takesChanges = SinkConfig.operationField(setup.properties()).isPresent();
              if (takesChanges) {
                requireToTakeChanges(context, setup, database);
              }
              Optional<SpoolLocation> spool = SpoolLocation.offer(spoolPath, load);
              WritePlan plan =
                  context.isPreviewEnabled()
                      ? load.check(database)
                      : new LoadProof().apply(database, load.prepare(database, runId, name));
              TableClaim.make(context, setup.connection().server(), database, plan);
              if (takesChanges) {
                ChangeFeed.requireSourcesKey(context, plan.key());
                ChangeFeed.noteTarget(
                    context,
                    TableClaim.identityOf(setup.connection().server(), database, plan.tableName()));
              }
              input.ifPresent(
                  fields -> written.addAll(plan.fieldsOf(fields, database.dialect().types())));
              return new SinkPlan(
                  plan,
                  spool.filter(offered -> plan.spool().isPresent()).orElse(null),
                  plan.appends() ? DeliveryMarkers.of(context) : DeliveryMarkers.NONE,
                  SinkConfig.operationField(setup.properties()).orElse(null));
            });
    SinkModes.publish(context, job.plan().write());
    String dataset =
        lineage.recordWrite(context, job.plan().write().tableName().toString(), written);
    context.addOutput(Output.of(dataset, new JobFormat(vendor.outputFormat(), job)));
  }

  private static void requireToTakeChanges(
      BatchSinkContext context, StageSetup setup, Database database) {
    ChangesRequest.requireEveryRow(context);
    String name = setup.properties().text(PropertyNames.TABLE_NAME).orElse("");
    String identity =
        new TableCatalog(database)
            .find(setup.properties().text(PropertyNames.DB_SCHEMA_NAME).orElse(null), name)
            .map(
                table -> TableClaim.identityOf(setup.connection().server(), database, table.name()))
            .orElse(null);
    ChangeFeed.requireFilled(context, name, identity);
  }

  /** The committer misses some failures, such as another sink's at the start of the run. */
  @Override
  public final void onRunFinish(boolean succeeded, BatchSinkContext context) {
    if (job != null && !succeeded) {
      LoadCommitter.end(job, StageSetup.driversOf(context));
    }
  }

  private LoadSpec loadSpec(StageProperties properties, boolean changesStartAgain) {
    LoadSpec load = SinkConfig.loadSpec(properties).with(vendor.writeOptions(properties));
    if (SinkConfig.operationField(properties).isPresent()) {
      SinkConfig.applyChanges(properties, load, changesStartAgain);
    }
    return load;
  }

  /** Empty if the operation's field is wrong, which is then among the properties' faults. */
  private static Optional<List<Field>> writtenFields(Schema input, StageProperties properties) {
    try {
      return Optional.of(
          SchemaTypes.fieldsOf(
              SinkConfig.operationField(properties)
                  .map(field -> field.without(input))
                  .orElse(input)));
    } catch (FaultException e) {
      e.faults().forEach(properties::reject);
      return Optional.empty();
    }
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
