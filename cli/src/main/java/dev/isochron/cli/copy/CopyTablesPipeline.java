package dev.isochron.cli.copy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.Installation;
import dev.isochron.cli.cdap.InstalledPlugins;
import dev.isochron.cli.job.TableJob;
import dev.isochron.cli.job.TableSettings;
import dev.isochron.cli.pipeline.Pipeline;
import dev.isochron.cli.pipeline.PipelineFile;
import dev.isochron.database.stage.setup.CopyProperties;
import dev.isochron.fault.MessageText;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.PartitionExpression;
import dev.isochron.values.Sha256;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Builds the pipeline of one {@code CopyTables} stage that does a whole job. */
public final class CopyTablesPipeline {
  private static final String STAGE = "copy";

  /** The stage has these once for each side, as sourceInitQueries and targetInitQueries. */
  private static final Set<String> OF_A_CONNECTION =
      Set.of(PropertyNames.CONNECTION_ARGUMENTS, PropertyNames.INIT_QUERIES);

  private final Map<String, String> properties = new TreeMap<>();

  /** The maps connect a {@code Database} stage each, and have macros for their secrets. */
  public CopyTablesPipeline(
      TableJob<CopySettings> job, Map<String, String> from, Map<String, String> to) {
    Map<String, String> defaults = ofTable(job.defaults());
    defaults.forEach(this::set);
    set(
        PropertyNames.TABLE_NAME,
        String.join(",", job.patterns().stream().map(CopyTablesPipeline::listable).toList()));
    set(
        "excludeTables",
        String.join(",", job.exclusions().stream().map(CopyTablesPipeline::listable).toList()));
    ObjectNode differences = CdapClient.JSON.createObjectNode();
    job.own()
        .forEach(
            (table, settings) -> {
              ObjectNode own = differences.putObject(table);
              Map<String, String> values = ofTable(settings);
              defaults.keySet().forEach(name -> values.putIfAbsent(name, ""));
              values.entrySet().removeAll(defaults.entrySet());
              values.forEach(own::put);
            });
    set("tableOptions", differences.isEmpty() ? "" : differences.toString());
    if (!EngineSettings.readsConsistently(job.defaults().stages())) {
      set(PropertyNames.CONSISTENT_READ, "false");
    }
    Map.of(StageSettings.SOURCE, from, StageSettings.TARGET, to)
        .forEach(
            (side, connection) -> {
              connection.forEach(
                  (name, value) -> properties.put(side + StringUtils.capitalize(name), value));
              OF_A_CONNECTION.forEach(
                  name ->
                      set(
                          side + StringUtils.capitalize(name),
                          job.defaults().stages().of(side).getOrDefault(name, "")));
            });
  }

  /** Empty text leaves the property unset. */
  public void set(String name, String value) {
    if (value.contains("${")) {
      throw new CliException(
          "CDAP would take the \"${\" in " + name + " for a macro. Copy without --cdap.");
    }
    if (!value.isEmpty()) {
      properties.put(name, value);
    }
  }

  private static Map<String, String> ofTable(CopySettings settings) {
    TableSettings table = settings.table();
    Map<String, String> values = new TreeMap<>();
    addSettings(settings.stages(), StageSettings.SOURCE, CopyProperties.OF_SOURCE, values);
    addSettings(settings.stages(), StageSettings.TARGET, CopyProperties.OF_TARGET, values);
    values.put("targetTable", Objects.toString(table.toTable(), ""));
    values.put("where", Objects.toString(table.where(), ""));
    values.put(PropertyNames.COLUMNS, columns(settings.options().columns));
    values.put("excludeColumns", columns(table.excluded()));
    values.put(PropertyNames.RELATION_TABLE_KEY, columns(table.key()));
    values.put(
        PropertyNames.RENAME_COLUMNS,
        table.renames().entrySet().stream()
            .map(rename -> pairable(rename.getKey()) + "=" + pairable(rename.getValue()))
            .collect(Collectors.joining(";")));
    values.put(PropertyNames.OPERATION_NAME, settings.upserts() ? "upsert" : "");
    values.put(PropertyNames.WRITE_MODE, settings.replaces() ? "replace" : "");
    values.put(PropertyNames.PARTITION_BY, PartitionExpression.format(settings.partitioning()));
    return values;
  }

  private static void addSettings(
      StageSettings stages, String side, List<String> known, Map<String, String> values) {
    stages
        .of(side)
        .forEach(
            (name, value) -> {
              if (known.contains(name)) {
                if (!value.equalsIgnoreCase(
                    Objects.requireNonNullElse(values.put(name, value), value))) {
                  throw new CliException(
                      "With --cdap, the source and the target share one "
                          + name
                          + ". Give both the same.");
                }
              } else if (!OF_A_CONNECTION.contains(name)
                  && !name.equals(PropertyNames.CONSISTENT_READ)
                  && !name.equals(PropertyNames.COLUMNS)) {
                throw new CliException("--set " + side + "." + name + " does not go with --cdap.");
              }
            });
  }

  private static String columns(List<String> names) {
    return names.stream()
        .map(
            name ->
                listable(
                    name.contains(",") || !name.equals(name.strip()) ? '"' + name + '"' : name))
        .collect(Collectors.joining(","));
  }

  /** The stage parts a list at each comma outside double quotes. */
  private static String listable(String name) {
    return checked(name, !name.replaceAll("\"[^\"]*\"", "").matches("(?s).*[,\"].*"));
  }

  private static String pairable(String name) {
    return checked(name, StringUtils.containsNone(name, ";=") && name.equals(name.strip()));
  }

  private static String checked(String name, boolean isSafe) {
    if (!isSafe) {
      throw new CliException(
          "The name "
              + MessageText.name(name)
              + " does not fit a property of CopyTables. Copy without --cdap.");
    }
    return name;
  }

  /** The same job always gets the same name, so that CDAP keeps its runs together. */
  public Pipeline build() throws IOException {
    String name = "copy_" + Sha256.of(properties.toString()).substring(0, 12);
    ObjectNode json = CdapClient.JSON.createObjectNode().put("name", name);
    json.putObject("artifact")
        .put("name", InstalledPlugins.PIPELINE_ARTIFACT)
        .put("version", "6.11.0")
        .put("scope", "SYSTEM");
    ObjectNode config = json.putObject("config").put("engine", "spark");
    config.putArray("connections");
    ObjectNode own =
        config
            .putArray("stages")
            .addObject()
            .put("name", STAGE)
            .putObject("plugin")
            .put("name", "CopyTables")
            .put("type", "sparkprogram")
            .putObject("properties");
    own.put(PropertyNames.REFERENCE_NAME, name);
    properties.forEach(own::put);
    Pipeline pipeline = PipelineFile.of(name, json.toString());
    pipeline.useOurArtifacts(Installation.version());
    return pipeline;
  }
}
