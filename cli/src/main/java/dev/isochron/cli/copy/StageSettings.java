package dev.isochron.cli.copy;

import dev.isochron.cli.pipeline.PropertyList;
import dev.isochron.cli.verify.OnHiddenData;
import dev.isochron.fault.PropertyNames;
import dev.isochron.fault.Secrets;
import dev.isochron.support.properties.RuleProperties;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.values.ValueRules;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The properties that a copy's user gives its two stages, by {@code --set} or by a flag of the same
 * meaning.
 */
public final class StageSettings {
  public static final String SOURCE = "source";
  public static final String TARGET = "target";

  private static final Pattern SETTING =
      Pattern.compile("(source|target)\\.([^=]+)=(.*)", Pattern.DOTALL);
  private static final Pattern PROPERTY = Pattern.compile("\\b[a-z]+[A-Z]\\w*");
  private static final Pattern FAILED_STAGE = Pattern.compile("[Ss]tage '(source|target)'");

  /** The flags of the properties that the plan of a copy rests on, which --set may not change. */
  private static final Map<String, String> PLANNED =
      Map.ofEntries(
          Map.entry(PropertyNames.TABLE_NAME, "--table or --to-table"),
          Map.entry(PropertyNames.DB_SCHEMA_NAME, "--table or --to-table"),
          Map.entry(PropertyNames.IMPORT_QUERY, "--table, with a view"),
          Map.entry("name", "--to"),
          Map.entry("connectionString", "--from or --to"),
          Map.entry(PropertyNames.CONNECTION, "--from or --to"),
          Map.entry(PropertyNames.USER, "--from-user or --to-user"),
          Map.entry(PropertyNames.PASSWORD, "--from-password-env or --to-password-env"),
          Map.entry(PropertyNames.OPERATION_NAME, "--upsert"),
          Map.entry(PropertyNames.WRITE_MODE, "--replace"),
          Map.entry(PropertyNames.RELATION_TABLE_KEY, "--key"),
          Map.entry(PropertyNames.INCREMENTAL_COLUMN, "--incremental"),
          Map.entry(PropertyNames.PARTITION_BY, "--partition-by"));

  private static final Map<String, String> SHORT_CUTS =
      Map.of(
          PropertyNames.ON_PRECISION_LOSS,
          "--on-precision-loss",
          PropertyNames.INCREMENTAL_LOOKBACK,
          "--lookback");

  private final Map<String, PropertyList> known;
  private final Map<String, Map<String, String>> values =
      Map.of(SOURCE, new LinkedHashMap<>(), TARGET, new LinkedHashMap<>());

  public StageSettings(PropertyList source, PropertyList target) {
    known = Map.of(SOURCE, source, TARGET, target);
  }

  /** Gives the property to each stage that has it. */
  public void setWhereKnown(String name, String value) {
    known.forEach(
        (stage, properties) -> {
          if (properties.has(name)) {
            set(stage + "." + name + "=" + value);
          }
        });
  }

  /**
   * Takes a value of --set.
   *
   * @throws IllegalArgumentException with a message for the user, which never quotes the value
   */
  public void set(String setting) {
    Matcher parts = SETTING.matcher(setting);
    require(parts.matches(), "--set needs source.NAME=VALUE or target.NAME=VALUE.");
    String stage = parts.group(1);
    String name = parts.group(2);
    String value = parts.group(3);
    PropertyList properties = Objects.requireNonNull(known.get(stage));
    if (!properties.has(name)) {
      String other = stage.equals(SOURCE) ? TARGET : SOURCE;
      throw new IllegalArgumentException(
          "--set: the "
              + stage
              + " "
              + (Objects.requireNonNull(known.get(other)).has(name)
                  ? "has no property '" + name + "', but the " + other + " has."
                  : properties.lacks(name)));
    }
    require(
        !PLANNED.containsKey(name),
        "--set cannot give " + name + ". Use " + PLANNED.get(name) + ".");
    require(
        !Secrets.appearIn(name, value),
        "--set would store the secret in " + name + " in clear. Put it in the URL.");
    require(!value.contains("${"), "CDAP would take the \"${\" in " + name + " for a macro.");
    of(stage).put(name, value);
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }

  Map<String, String> of(String stage) {
    return Objects.requireNonNull(values.get(stage));
  }

  /** A stage reports a bad value, so here it counts as unset. */
  StageProperties properties(String stage) {
    return new StageProperties(of(stage), name -> false);
  }

  public OnHiddenData onHiddenData() {
    return properties(SOURCE)
        .choice(PropertyNames.ON_HIDDEN_DATA, OnHiddenData.class)
        .orElse(OnHiddenData.FAIL);
  }

  /** Whether either stage may drop any digit. */
  public boolean truncates() {
    return Stream.of(SOURCE, TARGET)
        .anyMatch(
            stage ->
                RuleProperties.onPrecisionLoss(properties(stage))
                    == ValueRules.OnPrecisionLoss.TRUNCATE);
  }

  /** In which the target takes a wall clock for an instant, and the other way round. */
  public ZoneId wallClockZone() {
    return RuleProperties.ofSource(properties(TARGET)).wallClockZone();
  }

  /** The error, with a line for each property in it that says how a copy gives it. */
  public String explain(String error) {
    Matcher failed = FAILED_STAGE.matcher(error);
    List<String> stages = failed.find() ? List.of(failed.group(1)) : List.of(SOURCE, TARGET);
    return error
        + PROPERTY
            .matcher(error)
            .results()
            .map(MatchResult::group)
            .distinct()
            .flatMap(
                name ->
                    optionFor(name, stages)
                        .map(option -> "\nFor " + name + ", copy has " + option + ".")
                        .stream())
            .collect(Collectors.joining());
  }

  private Optional<String> optionFor(String name, List<String> stages) {
    return stages.stream()
        .filter(stage -> Objects.requireNonNull(known.get(stage)).has(name))
        .map(
            stage ->
                PLANNED.getOrDefault(
                    name, SHORT_CUTS.getOrDefault(name, "--set " + stage + "." + name + "=VALUE")))
        .distinct()
        .reduce((one, other) -> one + " and " + other);
  }
}
