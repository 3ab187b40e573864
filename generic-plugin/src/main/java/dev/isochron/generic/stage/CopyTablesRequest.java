package dev.isochron.generic.stage;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.stage.setup.CopyProperties;
import dev.isochron.database.stage.sink.SinkConfig;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.support.run.Lineage;
import dev.isochron.transfer.copy.CopyOptions;
import dev.isochron.transfer.copy.CopyPlan;
import dev.isochron.transfer.copy.CopyPlanner;
import dev.isochron.transfer.copy.JobOptions;
import dev.isochron.transfer.copy.TableChoice;
import dev.isochron.transfer.copy.TableOverrides;
import dev.isochron.transfer.copy.TableRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** What the properties of {@code CopyTables} ask for. A macro or a bad value counts as unset. */
final class CopyTablesRequest {
  private static final String TABLE_OPTIONS = "tableOptions";
  private static final int MOST_PARALLEL = 10_000;

  /** A name between commas, in which double quotes keep a comma. */
  private static final Pattern NAME = Pattern.compile("(?:\"[^\"]*+\"|[^,])++");

  private static final Set<String> OF_A_TABLE =
      Stream.of(CopiedTableConfig.class.getDeclaredFields())
          .filter(field -> !field.isSynthetic())
          .map(field -> field.getName())
          .collect(Collectors.toCollection(TreeSet::new));

  private final List<String> patterns;
  private final List<String> exclusions;
  private final StageProperties defaults;
  private final Map<String, StageProperties> own = new LinkedHashMap<>();
  private final JobOptions job = new JobOptions();
  private final Optional<Integer> parallel;

  /** Throws all the faults of the values at once. */
  CopyTablesRequest(Map<String, String> values, Predicate<String> isMacro) {
    StageProperties properties = new StageProperties(values, isMacro);
    for (String side : CopyEndpoint.SIDES) {
      properties.required(CopyEndpoint.driverProperty(side));
      properties.required(side + "ConnectionString");
    }
    Lineage.check(properties);
    properties.required(PropertyNames.TABLE_NAME);
    patterns = names(properties, PropertyNames.TABLE_NAME);
    exclusions = names(properties, "excludeTables");
    job.dataOnly = properties.flag("dataOnly").orElse(false);
    job.tableByTable = properties.flag("tableByTable").orElse(false);
    job.consistentRead = properties.flag(PropertyNames.CONSISTENT_READ).orElse(true);
    parallel = properties.integer("parallel", 1, MOST_PARALLEL);
    defaults = properties;
    optionsOf(defaults);
    Map<String, Map<String, String>> overrides =
        properties
            .parsed(
                TABLE_OPTIONS,
                "Use a JSON object that gives each table an object of single values, under these names: "
                    + String.join(", ", OF_A_TABLE)
                    + ".",
                CopyTablesRequest::parseOverrides)
            .orElse(Collections.emptyMap());
    FaultException.throwIfAny(properties.faults().stream().distinct().collect(Collectors.toList()));

    List<Fault> faults = new ArrayList<>();
    overrides.forEach(
        (table, differences) -> {
          Map<String, String> merged = new HashMap<>(values);
          merged.putAll(differences);
          StageProperties ofTable = new StageProperties(merged, isMacro);
          own.put(table, ofTable);
          optionsOf(ofTable);
          ofTable
              .faults()
              .forEach(
                  fault ->
                      faults.add(fault.after("In " + TABLE_OPTIONS + ", for '" + table + "':")));
        });
    FaultException.throwIfAny(faults);
  }

  @Nullable
  private static Map<String, Map<String, String>> parseOverrides(String json) {
    Map<String, Map<String, String>> tables = new LinkedHashMap<>();
    for (Map.Entry<String, JsonElement> table :
        new JsonParser().parse(json).getAsJsonObject().entrySet()) {
      Map<String, String> values = new HashMap<>();
      table
          .getValue()
          .getAsJsonObject()
          .entrySet()
          .forEach(
              each ->
                  values.put(each.getKey(), each.getValue().getAsJsonPrimitive().getAsString()));
      if (!OF_A_TABLE.containsAll(values.keySet())) {
        return null;
      }
      tables.put(table.getKey(), values);
    }
    return tables;
  }

  private static List<String> names(StageProperties properties, String property) {
    List<String> names = new ArrayList<>();
    Matcher found = NAME.matcher(properties.text(property).orElse(""));
    while (found.find()) {
      names.add(found.group().trim());
    }
    names.removeIf(String::isEmpty);
    return names;
  }

  private static List<String> columns(StageProperties properties, String property) {
    return names(properties, property).stream()
        .map(name -> name.replaceFirst("^\"(.+)\"$", "$1"))
        .collect(Collectors.toList());
  }

  /** Finds the tables and checks their copy, which changes nothing. */
  CopyPlan plan(Database from, Database to, int cores) {
    job.parallel = parallel.orElse(cores);
    Map<TableName, StageProperties> byTable = TableOverrides.resolve(from, own);
    List<TableRequest> requests = new ArrayList<>();
    List<Table> tables = TableChoice.of(from, patterns, exclusions);
    Map<StageProperties, List<Table>> sharers =
        tables.stream()
            .collect(Collectors.groupingBy(table -> byTable.getOrDefault(table.name(), defaults)));
    for (Table table : tables) {
      StageProperties chosen = byTable.getOrDefault(table.name(), defaults);
      CopyOptions options = optionsOf(chosen);
      options.excluded =
          TableOverrides.excludedOf(
              table, Objects.requireNonNull(sharers.get(chosen)), options.excluded);
      requests.add(new TableRequest(table, chosen.text("targetTable").orElse(null), options));
    }
    return CopyPlanner.plan(from, to, requests, job);
  }

  /** Bad values go to the properties' faults. */
  private static CopyOptions optionsOf(StageProperties properties) {
    CopyOptions options = new CopyOptions();
    CopyProperties.readSource(properties, options);
    CopyProperties.readTarget(properties, options);
    options.where = properties.text("where").orElse(null);
    options.columns = columns(properties, PropertyNames.COLUMNS);
    options.excluded = columns(properties, "excludeColumns");
    options.renames = properties.pairs(PropertyNames.RENAME_COLUMNS);
    options.key = columns(properties, PropertyNames.RELATION_TABLE_KEY);
    options.upserts =
        properties
            .choice(PropertyNames.OPERATION_NAME, "insert", "upsert")
            .orElse("")
            .equals("upsert");
    options.replaces =
        properties
            .choice(PropertyNames.WRITE_MODE, "append", "replace")
            .orElse("")
            .equals("replace");
    options.partitioning = SinkConfig.partitioning(properties);
    properties.choice(PropertyNames.ON_INVALID_VALUE, "fail", "null");
    if (options.replaces && options.loadMode == LoadSpec.Mode.DIRECT) {
      properties.reject(
          PropertyNames.WRITE_MODE,
          "is replace, which needs an atomic load",
          "Remove loadMode=direct.");
    }
    return options;
  }
}
