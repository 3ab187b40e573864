package dev.isochron.dataset.stage;

import dev.isochron.dataset.read.FileScan;
import dev.isochron.dataset.schema.DatasetProperty;
import dev.isochron.dataset.schema.SchemaUnion;
import dev.isochron.dataset.schema.Schemas;
import dev.isochron.dataset.store.FileSetContents;
import dev.isochron.dataset.store.Partition;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.properties.SavedSchema;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.support.run.JobFormat;
import dev.isochron.support.run.RunFailure;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import io.cdap.cdap.api.annotation.Name;
import io.cdap.cdap.api.annotation.Plugin;
import io.cdap.cdap.api.annotation.Requirements;
import io.cdap.cdap.api.data.batch.Input;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import io.cdap.cdap.api.dataset.DatasetManagementException;
import io.cdap.cdap.api.dataset.lib.KeyValue;
import io.cdap.cdap.api.lineage.field.EndPoint;
import io.cdap.cdap.api.plugin.PluginConfig;
import io.cdap.cdap.etl.api.Emitter;
import io.cdap.cdap.etl.api.PipelineConfigurer;
import io.cdap.cdap.etl.api.StageConfigurer;
import io.cdap.cdap.etl.api.batch.BatchSource;
import io.cdap.cdap.etl.api.batch.BatchSourceContext;
import io.cdap.cdap.etl.api.lineage.field.FieldReadOperation;
import java.io.IOException;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;
import org.apache.hadoop.io.NullWritable;

/** The {@code TimePartitioned} batch source. */
@Plugin(type = BatchSource.PLUGIN_TYPE)
@Name("TimePartitioned")
@Description("Reads a range of time from a file set that the TimePartitioned sink wrote.")
@Requirements(datasetTypes = io.cdap.cdap.api.dataset.lib.TimePartitionedFileSet.TYPE)
@SuppressWarnings("deprecation") // as all of CDAP's datasets are; an import would warn too
public final class TimePartitionedSource
    extends BatchSource<NullWritable, StructuredRecord, StructuredRecord> {
  private final Config config;
  @Nullable private String dataset;
  private Set<Partition> missed = Collections.emptySet();

  public TimePartitionedSource(Config config) {
    this.config = config;
  }

  /** CDAP lets no plugin open a dataset here, so only a saved schema is known. */
  @Override
  public void configurePipeline(PipelineConfigurer configurer) {
    StageConfigurer stage = configurer.getStageConfigurer();
    SourceSettings settings = new SourceSettings(StageProperties.of(config));
    settings.checks.reportTo(stage.getFailureCollector());
    stage.setOutputSchema(settings.schema.flatMap(SavedSchema::ifComplete).orElse(null));
  }

  @Override
  public void prepareRun(BatchSourceContext context) throws DatasetManagementException {
    SourceSettings settings = new SourceSettings(StageProperties.of(config));
    try {
      settings.checks.throwIfAny();
      prepare(context, settings, settings.name.get());
    } catch (FaultException e) {
      throw RunFailure.report(context.getStageName(), e);
    } catch (IOException e) {
      throw RunFailure.report(
          context.getStageName(), NamedFileSet.storageFault(settings.name.get(), e));
    }
  }

  private void prepare(BatchSourceContext context, SourceSettings settings, String name)
      throws DatasetManagementException, IOException {
    NamedFileSet fileSet = new NamedFileSet(context, name);
    fileSet.refuseForeignPartitions();
    FileSetContents contents = fileSet.registry.contents();
    Optional<Schema> schema = schemaToRead(name, contents, settings.schema);
    FileScan scan =
        new FileScan(
            name, contents, fileSet.registry.dropped(), settings.range, schema.orElse(null));
    if (schema.isPresent()) {
      EndPoint origin = EndPoint.of(context.getNamespace(), name);
      String description = "Read from a time-partitioned file set.";
      context.record(
          Collections.singletonList(
              new FieldReadOperation("Read", description, origin, Schemas.namesOf(schema.get()))));
    }
    if (!context.isPreviewEnabled()) {
      dataset = name;
      missed = fileSet.registry.missed();
    }
    FileSetJob<FileScan> job =
        new FileSetJob<>(context.getStageName(), name, fileSet.location, scan);
    String external = NamedFileSet.externalName(context, name);
    context.setInput(Input.of(external, new JobFormat(FileSetInputFormat.class, job)));
  }

  /** Empty if nothing has been written, and no schema is saved. */
  private static Optional<Schema> schemaToRead(
      String name, FileSetContents contents, Optional<SavedSchema> saved) {
    if (contents.schemas().isEmpty()) {
      return saved.map(schema -> schema.completed(field -> false));
    }
    Schema stored = SchemaUnion.of(name, contents.schemas());
    return Optional.of(
        saved.map(schema -> schema.completed(field -> isTime(stored, field))).orElse(stored));
  }

  private static boolean isTime(Schema stored, String field) {
    return stored.getField(field) != null
        && Schemas.isTimeOfDay(stored.getField(field).getSchema());
  }

  @Override
  public void onRunFinish(boolean succeeded, BatchSourceContext context) {
    if (dataset == null || missed.isEmpty()) {
      return;
    }
    try {
      new NamedFileSet(context, dataset).register(missed::contains);
    } catch (DatasetManagementException | IOException | RuntimeException e) {
      NamedFileSet.warnOfNoRegistration(dataset, e);
    }
  }

  @Override
  public void transform(
      KeyValue<NullWritable, StructuredRecord> input, Emitter<StructuredRecord> emitter) {
    emitter.emit(input.getValue());
  }

  /** The properties. */
  public static final class Config extends PluginConfig {
    @Name(DatasetProperty.NAME)
    @Description("The dataset.")
    @Macro
    @Nullable
    String name;

    @Name(DatasetProperty.FROM)
    @Description("The first time to read, in ISO 8601. With no offset it is in UTC.")
    @Macro
    @Nullable
    String from;

    @Name(DatasetProperty.TO)
    @Description("The first time not to read, in ISO 8601. With no offset it is in UTC.")
    @Macro
    @Nullable
    String to;

    @Name(PropertyNames.SCHEMA)
    @Description("The fields to read. Unset, all that the dataset has.")
    @Nullable
    String schema;
  }
}
