package dev.isochron.dataset.stage;

import dev.isochron.dataset.schema.DatasetProperty;
import dev.isochron.dataset.schema.Schemas;
import dev.isochron.dataset.store.FileLoadSpec;
import dev.isochron.dataset.store.ManifestEntry;
import dev.isochron.dataset.store.Partition;
import dev.isochron.dataset.write.FileLoad;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.support.run.JobFormat;
import dev.isochron.support.run.RunFailure;
import dev.isochron.support.run.RunId;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import io.cdap.cdap.api.annotation.Name;
import io.cdap.cdap.api.annotation.Plugin;
import io.cdap.cdap.api.annotation.Requirements;
import io.cdap.cdap.api.data.batch.Output;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import io.cdap.cdap.api.dataset.DatasetManagementException;
import io.cdap.cdap.api.dataset.lib.FileSetProperties;
import io.cdap.cdap.api.dataset.lib.KeyValue;
import io.cdap.cdap.api.lineage.field.EndPoint;
import io.cdap.cdap.api.plugin.PluginConfig;
import io.cdap.cdap.etl.api.Emitter;
import io.cdap.cdap.etl.api.PipelineConfigurer;
import io.cdap.cdap.etl.api.StageConfigurer;
import io.cdap.cdap.etl.api.batch.BatchSink;
import io.cdap.cdap.etl.api.batch.BatchSinkContext;
import io.cdap.cdap.etl.api.lineage.field.FieldWriteOperation;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import javax.annotation.Nullable;
import org.apache.hadoop.io.NullWritable;

/** The {@code TimePartitioned} batch sink. */
@Plugin(type = BatchSink.PLUGIN_TYPE)
@Name("TimePartitioned")
@Description(
    "Writes Parquet or Avro files into a time-partitioned file set, with every value exact.")
@Requirements(datasetTypes = io.cdap.cdap.api.dataset.lib.TimePartitionedFileSet.TYPE)
@SuppressWarnings("deprecation") // as all of CDAP's datasets are; an import would warn too
public final class TimePartitionedSink
    extends BatchSink<StructuredRecord, NullWritable, StructuredRecord> {
  private final Config config;
  @Nullable private FileLoadSpec load;
  private Set<Partition> missedBefore = Collections.emptySet();

  public TimePartitionedSink(Config config) {
    this.config = config;
  }

  @Override
  public void configurePipeline(PipelineConfigurer configurer) {
    StageConfigurer stage = configurer.getStageConfigurer();
    new SinkSettings(StageProperties.of(config), stage.getInputSchema())
        .checks.reportTo(stage.getFailureCollector());
  }

  @Override
  public void prepareRun(BatchSinkContext context) throws DatasetManagementException {
    SinkSettings settings = new SinkSettings(StageProperties.of(config), context.getInputSchema());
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

  private void prepare(BatchSinkContext context, SinkSettings settings, String name)
      throws DatasetManagementException, IOException {
    Schema input = context.getInputSchema();
    FileLoadSpec spec =
        new FileLoadSpec(
            settings.layout,
            settings.compression,
            settings.onExisting,
            RunId.of(context).orElseGet(() -> UUID.randomUUID().toString()),
            Instant.ofEpochMilli(context.getLogicalStartTime()),
            input);
    // A preview runs no output format, and must create nothing.
    if (context.isPreviewEnabled()) {
      addOutput(context, name, spec);
      return;
    }
    create(context, name, settings.basePath);
    NamedFileSet fileSet = new NamedFileSet(context, name);
    settings.basePath.ifPresent(path -> requireLocation(name, fileSet.location, path));
    fileSet.refuseForeignPartitions();
    missedBefore = fileSet.registry.missed();
    spec.checkAgainst(fileSet.registry.forgetDropped());
    load = spec;
    if (input != null) {
      context.record(
          Collections.singletonList(
              new FieldWriteOperation(
                  "Write",
                  "Wrote to a time-partitioned file set.",
                  EndPoint.of(context.getNamespace(), name),
                  Schemas.namesOf(input))));
    }
    addOutput(
        context, name, new FileSetJob<>(context.getStageName(), name, fileSet.location, spec));
  }

  private static void addOutput(BatchSinkContext context, String name, Serializable job)
      throws DatasetManagementException, IOException {
    String external = NamedFileSet.externalName(context, name);
    context.addOutput(Output.of(external, new JobFormat(FileSetOutputFormat.class, job)));
  }

  private static void create(BatchSinkContext context, String name, Optional<String> basePath)
      throws DatasetManagementException {
    if (context.datasetExists(name)) {
      return;
    }
    FileSetProperties.Builder properties = FileSetProperties.builder();
    basePath.ifPresent(properties::setBasePath);
    try {
      context.createDataset(
          name, io.cdap.cdap.api.dataset.lib.TimePartitionedFileSet.TYPE, properties.build());
    } catch (DatasetManagementException e) {
      // Another run may have created it.
      if (!context.datasetExists(name)) {
        throw new FaultException(
            "Could not create dataset '"
                + name
                + "': "
                + MessageText.message(String.valueOf(e.getMessage())),
            "Its folder must not exist yet, and CDAP must be able to create it.",
            DatasetProperty.BASE_PATH);
      }
    }
  }

  private static void requireLocation(String name, URI location, String basePath) {
    String path = location.getPath().replaceFirst("/$", "");
    if (basePath.startsWith("/") ? !path.equals(basePath) : !path.endsWith("/" + basePath)) {
      throw new FaultException(
          "Dataset '" + name + "' is at " + path + ", and cannot move.",
          "Remove basePath, or use another name.",
          DatasetProperty.BASE_PATH);
    }
  }

  /** Also runs after a failure: this sink may have committed before another one failed. */
  @Override
  public void onRunFinish(boolean succeeded, BatchSinkContext context) {
    FileLoadSpec spec = load;
    if (spec == null) {
      return;
    }
    try {
      NamedFileSet fileSet = new NamedFileSet(context, spec.dataset());
      Set<Partition> written = new HashSet<>();
      long rows = 0;
      for (ManifestEntry file : fileSet.registry.contents().files()) {
        if (spec.wrote(file)) {
          written.add(file.partition());
          rows += file.statistics().rows();
        }
      }
      context.getMetrics().countLong("rows.written", rows);
      context.getMetrics().count("partitions.written", written.size());
      // Other missed partitions belong to concurrent runs, and registering them would conflict.
      fileSet.register(
          partition -> written.contains(partition) || missedBefore.contains(partition));
      // The committer is not told of every failure.
      new FileLoad(fileSet.folder, spec).abort();
    } catch (DatasetManagementException | IOException | RuntimeException e) {
      NamedFileSet.warnOfNoRegistration(spec.dataset(), e);
    }
  }

  @Override
  public void transform(
      StructuredRecord record, Emitter<KeyValue<NullWritable, StructuredRecord>> emitter) {
    emitter.emit(new KeyValue<>(NullWritable.get(), record));
  }

  /** The properties. */
  public static final class Config extends PluginConfig {
    @Name(DatasetProperty.NAME)
    @Description("The dataset. It is created if it does not exist.")
    @Macro
    @Nullable
    String name;

    @Name(DatasetProperty.FORMAT)
    @Description("parquet (the default) or avro.")
    @Macro
    @Nullable
    String format;

    @Name(DatasetProperty.BASE_PATH)
    @Description("The folder of a new dataset. Unset, its name in the namespace's data folder.")
    @Macro
    @Nullable
    String basePath;

    @Name(DatasetProperty.COMPRESSION)
    @Description("snappy (the default), gzip, zstd or none.")
    @Macro
    @Nullable
    String compression;

    @Name(DatasetProperty.PARTITION_BY)
    @Description("A period of a field, such as day(created). Unset, the run's logical start time.")
    @Macro
    @Nullable
    String partitionBy;

    @Name(DatasetProperty.ON_EXISTING)
    @Description("When a partition exists: fail (the default), replace or append.")
    @Macro
    @Nullable
    String onExisting;
  }
}
