package dev.isochron.it.standins;

import dev.isochron.database.stage.format.DatabaseInputFormat;
import dev.isochron.database.stage.format.MetricsKey;
import dev.isochron.database.stage.record.ReadRecord;
import dev.isochron.database.stage.sink.DatabaseSink;
import dev.isochron.database.stage.source.DatabaseSource;
import dev.isochron.postgresql.stage.PostgresSink;
import dev.isochron.postgresql.stage.PostgresSource;
import dev.isochron.postgresql.stage.PostgresVendor;
import dev.isochron.support.source.ValueMetrics;
import io.cdap.cdap.api.data.batch.Input;
import io.cdap.cdap.api.data.batch.Output;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import io.cdap.cdap.api.plugin.PluginConfig;
import io.cdap.cdap.api.plugin.PluginProperties;
import io.cdap.cdap.etl.api.FailureCollector;
import io.cdap.cdap.etl.api.PipelineConfigurer;
import io.cdap.cdap.etl.api.StageConfigurer;
import io.cdap.cdap.etl.api.StageMetrics;
import io.cdap.cdap.etl.api.action.SettableArguments;
import io.cdap.cdap.etl.api.batch.BatchSinkContext;
import io.cdap.cdap.etl.api.batch.BatchSourceContext;
import io.cdap.cdap.etl.api.validation.ValidationFailure;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/**
 * Calls PostgreSQL's source and sink, and their formats, in the order that CDAP does for one run.
 * It has no datasets, class loaders or Spark, and proves nothing about those.
 */
public final class CdapStandIn {
  private final Map<String, String> arguments = new HashMap<>();
  private final Map<String, String> jobs = new HashMap<>();
  private final List<String> failures = new ArrayList<>();
  private String stage = "test";
  private boolean isPreview;
  private Schema schema;

  /** Receives a stage's records. */
  public interface Downstream {
    void accept(List<StructuredRecord> records) throws Exception;
  }

  public CdapStandIn argument(String name, String value) {
    arguments.put(name, value);
    return this;
  }

  /** Names the stages that are called from here on. */
  public CdapStandIn stage(String name) {
    stage = name;
    return this;
  }

  public CdapStandIn preview() {
    isPreview = true;
    return this;
  }

  /** Validates a source. It fails with the text of every failure. */
  public Schema outputSchema(Map<String, String> source) throws Exception {
    new PostgresSource(with(source, new PostgresSource.Config()))
        .configurePipeline(as(PipelineConfigurer.class));
    return schema;
  }

  public void validateSink(Map<String, String> sink, Schema input) throws Exception {
    schema = input;
    new PostgresSink(with(sink, new PostgresSink.Config()))
        .configurePipeline(as(PipelineConfigurer.class));
  }

  /** The run fails if what is downstream does. */
  public List<StructuredRecord> read(Map<String, String> properties, Downstream downstream)
      throws Exception {
    outputSchema(properties);
    DatabaseSource source = new PostgresSource(with(properties, new PostgresSource.Config()));
    BatchSourceContext context = as(BatchSourceContext.class);
    source.prepareRun(context);
    boolean succeeded = false;
    try {
      TaskAttemptContext task = task();
      DatabaseInputFormat format = new PostgresVendor.Input();
      List<StructuredRecord> records = new ArrayList<>();
      for (InputSplit split : format.getSplits(task)) {
        try (RecordReader<ValueMetrics, ReadRecord> reader =
            format.createRecordReader(split, task)) {
          reader.initialize(split, task);
          while (reader.nextKeyValue()) {
            records.add(reader.getCurrentValue().record());
          }
        }
      }
      downstream.accept(records);
      succeeded = true;
      return records;
    } finally {
      source.onRunFinish(succeeded, context);
    }
  }

  /** In one task, with the schema that was validated last. */
  public void write(Map<String, String> properties, List<StructuredRecord> records)
      throws Exception {
    DatabaseSink sink = new PostgresSink(with(properties, new PostgresSink.Config()));
    BatchSinkContext context = as(BatchSinkContext.class);
    sink.prepareRun(context);
    boolean succeeded = false;
    try {
      TaskAttemptContext task = task();
      OutputCommitter committer = new PostgresVendor.Output().getOutputCommitter(task);
      committer.setupJob(task);
      RecordWriter<MetricsKey, StructuredRecord> writer =
          new PostgresVendor.Output().getRecordWriter(task);
      MetricsKey key = new MetricsKey(as(StageMetrics.class));
      for (StructuredRecord record : records) {
        writer.write(key, record);
      }
      writer.close(task);
      committer.commitTask(task);
      committer.commitJob(task);
      succeeded = true;
    } finally {
      sink.onRunFinish(succeeded, context);
    }
  }

  private TaskAttemptContext task() {
    Configuration configuration = new Configuration(false);
    jobs.forEach(configuration::set);
    return new TaskAttemptContextImpl(configuration, new TaskAttemptID());
  }

  private static <C extends PluginConfig> C with(Map<String, String> properties, C config)
      throws ReflectiveOperationException {
    Field field = PluginConfig.class.getDeclaredField("properties");
    field.setAccessible(true);
    field.set(config, PluginProperties.builder().addAll(properties).build());
    return config;
  }

  private <T> T as(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, given) -> answer(method.getName(), given)));
  }

  private Object answer(String method, Object[] given) throws ClassNotFoundException {
    return switch (method) {
      case "getNamespace", "getPipelineName" -> "test";
      case "getStageName" -> stage;
      case "isPreviewEnabled" -> isPreview;
      case "datasetExists" -> false;
      case "loadPluginClass", "usePluginClass" -> Class.forName("org.postgresql.Driver");
      case "getInputSchema", "getOutputSchema" -> schema;
      case "setOutputSchema" -> schema = (Schema) given[0];
      case "getStageConfigurer" -> as(StageConfigurer.class);
      case "getFailureCollector" -> as(FailureCollector.class);
      case "getMetrics" -> as(StageMetrics.class);
      case "getTags", "getInputSchemas" -> Map.of();
      case "getArguments" -> as(SettableArguments.class);
      case "asMap" -> arguments;
      case "get" -> arguments.get((String) given[0]);
      case "set" -> arguments.put((String) given[0], (String) given[1]);
      case "forEach" -> eachArgument(given[0]);
      case "addFailure" -> {
        failures.add(given[0] + " " + given[1]);
        yield new ValidationFailure((String) given[0], (String) given[1]);
      }
      case "getOrThrowException" -> {
        if (!failures.isEmpty()) {
          throw new IllegalArgumentException(String.join("\n", failures));
        }
        yield null;
      }
      case "setInput" -> {
        jobs.putAll(
            ((Input.InputFormatProviderInput) given[0])
                .getInputFormatProvider()
                .getInputFormatConfiguration());
        yield null;
      }
      case "addOutput" -> {
        jobs.putAll(
            ((Output.OutputFormatProviderOutput) given[0])
                .getOutputFormatProvider()
                .getOutputFormatConfiguration());
        yield null;
      }
      case "setErrorSchema", "createDataset", "record", "count", "countLong" -> null;
      default -> throw new UnsupportedOperationException(method);
    };
  }

  @SuppressWarnings("unchecked")
  private Object eachArgument(Object action) {
    arguments.entrySet().forEach((Consumer<Map.Entry<String, String>>) action);
    return null;
  }
}
