package dev.isochron.database.stage.source;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.proof.ReadProof;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.read.incremental.IncrementalRead;
import dev.isochron.database.read.incremental.WatermarkFile;
import dev.isochron.database.stage.format.ChangeRead;
import dev.isochron.database.stage.format.Job;
import dev.isochron.database.stage.format.OpenReads;
import dev.isochron.database.stage.format.SourcePlan;
import dev.isochron.database.stage.record.ColumnInspector;
import dev.isochron.database.stage.record.ReadRecord;
import dev.isochron.database.stage.record.RecordSchema;
import dev.isochron.database.stage.setup.StageSetup;
import dev.isochron.database.stage.setup.StageValidator;
import dev.isochron.database.stage.setup.Vendor;
import dev.isochron.database.stage.watermark.ChangeFeed;
import dev.isochron.database.stage.watermark.ChangesRequest;
import dev.isochron.database.stage.watermark.DeliveryMarkers;
import dev.isochron.database.stage.watermark.PendingWatermark;
import dev.isochron.database.stage.watermark.SinkModes;
import dev.isochron.database.stage.watermark.StateLocation;
import dev.isochron.database.stage.watermark.WatermarkArguments;
import dev.isochron.database.stage.watermark.WatermarkStore;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.properties.SavedSchema;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.support.run.JobFormat;
import dev.isochron.support.run.Lineage;
import dev.isochron.support.run.RunFailure;
import dev.isochron.support.source.RecordEmitter;
import dev.isochron.support.source.SourceColumns;
import dev.isochron.support.source.SourceRecord;
import dev.isochron.support.source.ValueMetrics;
import io.cdap.cdap.api.data.batch.Input;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import io.cdap.cdap.api.dataset.lib.KeyValue;
import io.cdap.cdap.etl.api.Emitter;
import io.cdap.cdap.etl.api.PipelineConfigurer;
import io.cdap.cdap.etl.api.StageConfigurer;
import io.cdap.cdap.etl.api.StageMetrics;
import io.cdap.cdap.etl.api.batch.BatchRuntimeContext;
import io.cdap.cdap.etl.api.batch.BatchSource;
import io.cdap.cdap.etl.api.batch.BatchSourceContext;
import io.cdap.cdap.etl.api.validation.ValidationFailure;
import java.io.IOException;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.annotation.Nullable;

/** The batch source of every database. */
public abstract class DatabaseSource
    extends BatchSource<ValueMetrics, ReadRecord, StructuredRecord> {

  private final Vendor vendor;
  @Nullable private StageMetrics metrics;
  @Nullable private Job<SourcePlan> job;
  private String stageName = "";
  private boolean sinksTakeRepeats;

  protected DatabaseSource(Vendor vendor) {
    this.vendor = vendor;
  }

  /** CDAP finds a plugin's properties by the type of its field, so the subclass holds it. */
  protected abstract SourceConfig config();

  @Override
  public final void configurePipeline(PipelineConfigurer configurer) {
    StageConfigurer stage = configurer.getStageConfigurer();
    StageSetup setup = new StageSetup(config(), vendor);
    StageProperties properties = setup.properties();
    Lineage.check(properties);
    ReadSpec read = SourceConfig.readSpec(properties);
    Optional<ChangeSettings> changes = ChangeSettings.of(properties);
    boolean canPlan =
        properties.resolves(() -> vendor.refine(read, properties))
            && properties.knows(
                PropertyNames.IMPORT_QUERY,
                PropertyNames.TABLE_NAME,
                PropertyNames.DB_SCHEMA_NAME,
                PropertyNames.READ_MODE,
                PropertyNames.OPERATION_FIELD);
    Optional<SavedSchema> saved = SavedSchema.of(properties);
    saved.ifPresent(schema -> select(read, changes, schema.schema(), schema.inMillis()));
    StageValidator validator =
        StageValidator.of(setup, configurer)
            .pointingAtFields(ValidationFailure::withOutputSchemaField);
    Function<Database, ReadPlan> planner =
        validator.isForStudio() ? read::planStrictly : read::plan;
    Schema schema =
        validator
            .check(
                database ->
                    canPlan
                        ? Optional.of(outputSchema(database, planner, changes))
                        : Optional.<Schema>empty())
            .filter(
                found ->
                    saved.isPresent()
                        || properties.knows(
                            PropertyNames.WALL_CLOCK_TYPE, PropertyNames.ON_INVALID_VALUE))
            .orElse(saved.flatMap(SavedSchema::ifComplete).orElse(null));
    stage.setOutputSchema(schema);
    stage.setErrorSchema(schema == null ? null : SourceRecord.errorSchema(schema));
  }

  private static void select(
      ReadSpec read, Optional<ChangeSettings> changes, Schema schema, Set<String> inMillis) {
    read.fields(
        new RecordSchema(
            changes.map(settings -> settings.columnsIn(schema)).orElse(schema), inMillis));
  }

  private static Schema outputSchema(
      Database database, Function<Database, ReadPlan> planner, Optional<ChangeSettings> changes) {
    return changes.isPresent()
        ? changes.get().plan(database, planner, true).schema().output()
        : RecordSchema.of(planner.apply(database), database.dialect().types());
  }

  @Override
  public final void prepareRun(BatchSourceContext context) throws Exception {
    StageSetup setup = new StageSetup(config(), vendor);
    Lineage lineage = new Lineage(setup.properties());
    ReadSpec read = SourceConfig.readSpec(setup.properties());
    vendor.refine(read, setup.properties());
    Optional<ChangeSettings> changes = ChangeSettings.of(setup.properties());
    // Later stages were configured for this schema, whether it was saved or inferred.
    Optional.ofNullable(context.getOutputSchema())
        .ifPresent(schema -> select(read, changes, schema, Collections.emptySet()));
    SavedSchema.of(setup.properties())
        .ifPresent(saved -> select(read, changes, saved.schema(), saved.inMillis()));
    job =
        setup.prepare(
            context,
            database -> {
              boolean keepsWatermark = keepsWatermark(read, setup.properties(), context);
              ChangeRead log =
                  changes
                      .map(settings -> changeRead(settings, read, database, setup, context))
                      .orElse(null);
              ReadPlan plan = log == null ? read.plan(database) : log.rows();
              ReadProof.require(database, plan.resultColumns());
              SourceColumns.publish(context, ColumnInspector.of(database, read, plan));
              return new SourcePlan(
                  plan,
                  RecordSchema.of(plan, database.dialect().types()),
                  keepsWatermark ? pendingWatermark(plan, setup, context) : null,
                  log);
            });
    if (setup.properties().isSet(PropertyNames.INCREMENTAL_COLUMN)) {
      ChangesRequest.noteIncremental(context);
    }
    Optional.ofNullable(job.plan().pendingWatermark())
        .ifPresent(pending -> DeliveryMarkers.expect(context, pending));
    String dataset = lineage.recordRead(context, "a database", job.plan().schema());
    context.setInput(Input.of(dataset, new JobFormat(vendor.inputFormat(), job)));
  }

  /**
   * Whether the run saves a watermark. One that cannot fails, unless incrementalAfter says where to
   * start.
   */
  private static boolean keepsWatermark(
      ReadSpec read, StageProperties properties, BatchSourceContext context) {
    if (!properties.isSet(PropertyNames.INCREMENTAL_COLUMN)) {
      return false;
    }
    if (context.isPreviewEnabled()) {
      // A preview has no reason to wait for open transactions.
      read.incrementalLookback(properties.text(PropertyNames.INCREMENTAL_LOOKBACK).orElse("0"));
      return false;
    }
    Optional<Fault> obstacle =
        WatermarkStore.obstacle(context, properties.isSet(PropertyNames.STATE_LOCATION));
    if (obstacle.isPresent() && !properties.isSet(PropertyNames.INCREMENTAL_AFTER)) {
      throw new FaultException(obstacle.get());
    }
    obstacle.ifPresent(any -> read.withoutWatermark());
    return !obstacle.isPresent();
  }

  /** A preview keeps no position, and reads as a first run does. */
  private static ChangeRead changeRead(
      ChangeSettings settings,
      ReadSpec read,
      Database database,
      StageSetup setup,
      BatchSourceContext context) {
    if (context.isPreviewEnabled()) {
      return settings.plan(database, read::plan, true);
    }
    ChangesRequest request = ChangesRequest.acceptedBy(context);
    ChangeRead planned = settings.plan(database, read::plan, request != ChangesRequest.RELEASE);
    ChangeRead kept =
        planned.keeping(
            WatermarkStore.position(
                context,
                StateLocation.of(setup.properties()).orElse(null),
                database.catalog() + "/" + planned.table().name()),
            request);
    kept.announce(context);
    return kept;
  }

  private static PendingWatermark pendingWatermark(
      ReadPlan plan, StageSetup setup, BatchSourceContext context) {
    IncrementalRead increment = plan.increment().orElseThrow(IllegalStateException::new);
    WatermarkFile file =
        new WatermarkFile(
            context.getPipelineName(),
            context.getStageName(),
            setup.connection().server(),
            increment.table(),
            increment.column().name());
    String emptiedAt = context.getArguments().get(WatermarkArguments.START_OVER);
    long validSince = emptiedAt == null ? 0 : Long.parseLong(emptiedAt);
    return WatermarkStore.pending(
        context,
        StateLocation.of(setup.properties()).orElse(null),
        file,
        increment.isFirst() ? validSince : Long.MAX_VALUE);
  }

  @Override
  public final void onRunFinish(boolean succeeded, BatchSourceContext context) {
    if (job == null) {
      return;
    }
    OpenReads.end(job);
    PendingWatermark pending = job.plan().pendingWatermark();
    if (pending != null) {
      pending.settle(succeeded);
    }
    if (job.plan().changes() != null) {
      ChangeRead.settle(
          job, succeeded, ChangeFeed.targetsOf(context), StageSetup.driversOf(context));
    }
    job.plan().repeatedReads().delete();
  }

  @Override
  public final void initialize(BatchRuntimeContext context) {
    metrics = context.getMetrics();
    stageName = context.getStageName();
    boolean hasLookback =
        StageProperties.of(config())
            .text(PropertyNames.INCREMENTAL_LOOKBACK)
            .filter(text -> !text.equals("0"))
            .isPresent();
    sinksTakeRepeats = SinkModes.takeRepeats(context.getArguments(), hasLookback);
  }

  @Override
  public final void transform(
      KeyValue<ValueMetrics, ReadRecord> input, Emitter<StructuredRecord> emitter)
      throws IOException {
    try {
      if (input.getValue().history().isFor(sinksTakeRepeats)) {
        RecordEmitter.emit(input, Objects.requireNonNull(metrics), emitter);
      }
    } catch (FaultException e) {
      throw RunFailure.reportInTask(stageName, e);
    }
  }
}
