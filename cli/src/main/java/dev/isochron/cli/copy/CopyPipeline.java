package dev.isochron.cli.copy;

import static dev.isochron.cli.copy.StageSettings.SOURCE;
import static dev.isochron.cli.copy.StageSettings.TARGET;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.Installation;
import dev.isochron.cli.cdap.InstalledPlugins;
import dev.isochron.cli.pipeline.Pipeline;
import dev.isochron.cli.pipeline.PipelineFile;
import dev.isochron.fault.PropertyNames;
import dev.isochron.transfer.copy.CopyOptions;
import dev.isochron.transfer.copy.TableChoice;
import dev.isochron.transfer.copy.TableCopy;
import dev.isochron.values.PartitionExpression;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;

/** Builds the pipeline of one table's copy. */
public final class CopyPipeline {

  private static final String DATABASE = "Database";

  private final TableCopy copy;
  private final CopyOptions options;
  private final StageSettings settings;
  private final ObjectNode json = CdapClient.JSON.createObjectNode();
  private final ObjectNode config;

  /** The servers' addresses go into its name, since watermarks are kept by the pipeline's name. */
  public CopyPipeline(
      TableCopy copy,
      Schema schema,
      StageSettings settings,
      Map<String, String> from,
      String servers) {
    this.copy = copy;
    this.options = copy.options;
    this.settings = settings;
    json.put("name", copy.pipelineName(servers));
    json.putObject("artifact")
        .put("name", InstalledPlugins.PIPELINE_ARTIFACT)
        .put("version", "6.11.0")
        .put("scope", "SYSTEM");
    config = json.putObject("config").put("engine", "spark");
    config.put("processTimingEnabled", false).put("stageLoggingEnabled", false);
    ObjectNode source = stage(SOURCE, "batchsource", DATABASE, from);
    set(source, PropertyNames.TABLE_NAME, TableChoice.typed(copy.source));
    set(source, PropertyNames.SCHEMA, schema.toString());
    set(source, PropertyNames.WALL_CLOCK_TYPE, "datetime");

    set(source, PropertyNames.INCREMENTAL_COLUMN, Objects.toString(options.incrementalColumn, ""));
    settings.of(SOURCE).forEach(source::put);
    connect(SOURCE, TARGET);
  }

  /** An action first creates the table if it is missing. */
  public Pipeline toTable(Map<String, String> to) throws IOException {
    ObjectNode sink = stage(TARGET, "batchsink", DATABASE, to);
    set(sink, PropertyNames.TABLE_NAME, copy.target);

    set(sink, PropertyNames.WRITE_MODE, options.replaces ? "replace" : "");
    if (options.upserts) {
      set(sink, PropertyNames.OPERATION_NAME, "upsert");
      set(sink, PropertyNames.RELATION_TABLE_KEY, String.join(",", copy.key()));
    }
    if (!copy.creation.isEmpty()) {
      ObjectNode create = stage("create", "action", DATABASE, to);
      set(create, PropertyNames.QUERY, String.join(";\n", copy.creation));
      connect("create", SOURCE);
      // Lets the sink be deployed before its table is there.
      set(sink, PropertyNames.CREATE_TABLE, "true");
    } else {
      set(sink, PropertyNames.PARTITION_BY, PartitionExpression.format(options.partitioning));
    }
    return build(sink);
  }

  public Pipeline toDataset() throws IOException {
    ObjectNode sink = stage(TARGET, "batchsink", "TimePartitioned", Map.of());
    set(sink, "name", copy.target);
    set(sink, PropertyNames.PARTITION_BY, PartitionExpression.format(options.partitioning));
    // Two runs in one minute meet in a partition.
    boolean appends = options.incrementalColumn != null || options.partitioning.isEmpty();
    if (options.replaces || appends) {
      set(sink, "onExisting", options.replaces ? "replace" : "append");
    }
    return build(sink);
  }

  /** Adds a stage, and returns its properties. */
  private ObjectNode stage(
      String name, String type, String plugin, Map<String, String> connection) {
    ObjectNode stage = config.withArrayProperty("stages").addObject().put("name", name);
    ObjectNode properties =
        stage.putObject("plugin").put("name", plugin).put("type", type).putObject("properties");
    connection.forEach(properties::put);
    return properties;
  }

  private static void set(ObjectNode properties, String name, String value) {
    if (value.contains("${")) {
      throw new CliException(
          "CDAP would take the \"${\" in one of its names for a macro. Copy a view with other names.");
    }
    if (!value.isEmpty()) {
      properties.put(name, value);
    }
  }

  private void connect(String from, String to) {
    config.withArrayProperty("connections").addObject().put("from", from).put("to", to);
  }

  private Pipeline build(ObjectNode sink) throws IOException {
    settings.of(TARGET).forEach(sink::put);
    Pipeline pipeline = PipelineFile.of("copy", json.toString());
    pipeline.useOurArtifacts(Installation.version());
    return pipeline;
  }
}
