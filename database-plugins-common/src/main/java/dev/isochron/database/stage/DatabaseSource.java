package dev.isochron.database.stage;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.fault.PropertyNames;
import dev.isochron.database.read.ColumnSurvey;
import dev.isochron.database.read.Increment;
import dev.isochron.database.read.Mark;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.read.Row;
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
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javax.annotation.Nullable;

/** The batch source of every database. */
public abstract class DatabaseSource extends BatchSource<Incidents, Row, StructuredRecord> {

  private final Vendor vendor;
  @Nullable private StageMetrics metrics;
  @Nullable private Job<SourcePlan> job;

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
    boolean canPlan =
        properties.isSureOf(() -> vendor.refine(read, properties))
            && properties.knows(
                PropertyNames.IMPORT_QUERY, PropertyNames.TABLE_NAME, PropertyNames.DB_SCHEMA_NAME);
    Optional<SavedSchema> saved = SavedSchema.of(properties);
    saved.ifPresent(schema -> schema.applyTo(read));
    Function<Database, ReadPlan> planner =
        Validation.isForStudio() ? read::planStrictly : read::plan;
    Schema schema =
        new Validation(setup, stage.getFailureCollector(), ValidationFailure::withOutputSchemaField)
            .check(
                configurer,
                database -> canPlan ? Optional.of(planner.apply(database)) : Optional.empty())
            .filter(
                plan ->
                    saved.isPresent()
                        || properties.knows(
                            PropertyNames.WALL_CLOCK_TYPE, PropertyNames.ON_INVALID_VALUE))
            .map(ReadPlan::schema)
            .orElse(saved.flatMap(SavedSchema::ifComplete).orElse(null));
    stage.setOutputSchema(schema);
    stage.setErrorSchema(schema == null ? null : ReadPlan.errorSchema(schema));
  }

  @Override
  public final void prepareRun(BatchSourceContext context) throws Exception {
    StageSetup setup = new StageSetup(config(), vendor);
    Lineage lineage = new Lineage(setup.properties());
    ReadSpec read = SourceConfig.readSpec(setup.properties());
    vendor.refine(read, setup.properties());
    // Later stages were configured for this schema, whether it was saved or inferred.
    Optional.ofNullable(context.getOutputSchema()).ifPresent(read::schema);
    SavedSchema.of(setup.properties()).ifPresent(schema -> schema.applyTo(read));
    job =
        setup.prepare(
            context,
            database -> {
              ReadPlan plan = read.plan(database);
              SourceColumns.publish(context, ColumnSurvey.of(database, read, plan));
              return withMark(plan, database, setup.connection().server(), context);
            });
    String dataset = lineage.recordRead(context, "a database", job.plan().read.schema());
    context.setInput(Input.of(dataset, new JobFormat(vendor.inputFormat(), job)));
  }

  private static SourcePlan withMark(
      ReadPlan plan, Database database, String server, BatchSourceContext context) {
    Optional<Increment> increment = plan.increment();
    if (!increment.isPresent()
        || context.isPreviewEnabled()
        || !MarkStore.keepsMarks(context.getArguments().asMap(), !increment.get().isFirst())) {
      return new SourcePlan(plan, null);
    }
    MarkStore marks = MarkStore.open(context);
    MarkFile file =
        new MarkFile(
            context.getPipelineName(),
            context.getStageName(),
            server,
            increment.get().table(),
            increment.get().column());
    boolean goesOn =
        increment.get().isFirst() && !context.getArguments().has(MarkArguments.START_OVER);
    Optional<Mark> saved = goesOn ? marks.read(file) : Optional.empty();
    return new SourcePlan(
        saved.map(mark -> plan.after(mark, database.dialect().types())).orElse(plan),
        marks.pending(file));
  }

  @Override
  public final void onRunFinish(boolean succeeded, BatchSourceContext context) {
    if (job == null) {
      return;
    }
    OpenReadings.end(job);
    PendingMark pending = job.plan().pendingMark;
    if (pending != null) {
      MarkStore.settle(context, pending, succeeded);
    }
  }

  @Override
  public final void initialize(BatchRuntimeContext context) {
    metrics = context.getMetrics();
  }

  @Override
  public final void transform(KeyValue<Incidents, Row> input, Emitter<StructuredRecord> emitter) {
    RowEmitter.emit(input, Objects.requireNonNull(metrics), emitter);
  }
}
