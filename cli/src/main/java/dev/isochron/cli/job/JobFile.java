package dev.isochron.cli.job;

import dev.isochron.cli.pipeline.PropertyList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Gives a command's options the values of a job file. The command line wins over a table's own
 * value, and that over the file's default.
 */
public final class JobFile {
  private static final String TABLES = "tables";
  private static final String TABLE = "table";
  private static final String RENAME = "rename";
  private static final String SET = "set";
  private static final Set<String> OF_A_TABLE =
      Set.of(
          TABLE,
          "to-table",
          "where",
          "key",
          "columns",
          "exclude",
          RENAME,
          SET,
          "upsert",
          "replace",
          "incremental",
          "lookback",
          "partition-by",
          "on-precision-loss",
          "wall-clock-zone",
          "on-hidden-data",
          "limit");

  private final CommandSpec command;
  private final Set<String> known = new TreeSet<>(Set.of(TABLES, RENAME));
  private final Set<OptionSpec> typed;
  private final List<JobValue> defaults;

  /**
   * Reads the file, and sets its defaults.
   *
   * @param sharers the commands that take job files. Each skips the keys that only others have
   */
  public JobFile(Path file, CommandSpec command, List<CommandSpec> sharers) {
    this.command = command;
    typed = Set.copyOf(command.commandLine().getParseResult().matchedOptions());
    sharers.forEach(
        sharer -> sharer.options().forEach(option -> known.add(option.longestName().substring(2))));
    known.removeAll(Set.of("job", "help", "version"));
    defaults = JobParser.parse(file).members();
    for (JobValue value : defaults) {
      requireKnown(value);
      if (value.key().equals(RENAME)) {
        throw new JobException(
            value.line(), "'rename' belongs to one table. Put it in an item of 'tables'.");
      }
      set(value);
    }
  }

  private void requireKnown(JobValue value) {
    if (!known.contains(value.key())) {
      // Anything else may be a secret in the wrong place.
      boolean isWord = value.key().matches("[A-Za-z_-]{1,30}");
      throw new JobException(
          value.line(),
          (isWord ? "There is no key '" + value.key() + "'." : "This is no key.")
              + " The nearest is '"
              + new PropertyList(known).nearest(value.key())
              + "'.");
    }
  }

  private void set(JobValue value) {
    OptionSpec option = command.findOption("--" + value.key());
    if (option == null) {
      return;
    }
    if (value.key().equals(SET)) {
      addSettings(option, value.isObject() ? value.assignments().toList() : value.texts());
      return;
    }
    Object converted = value.forOption(option);
    if (!typed.contains(option)) {
      option.setValue(converted);
    }
  }

  /** Settings add up, and the last for a property wins. */
  private static void addSettings(OptionSpec option, List<String> more) {
    List<String> all = new ArrayList<>(option.<List<String>>getValue());
    all.addAll(more);
    all.addAll(option.originalStringValues());
    option.setValue(all);
  }

  /** What the reader makes of the command's options with the file's defaults. */
  public <T> T defaults(Function<Map<String, String>, T> reader) {
    return located(defaults, -1, () -> reader.apply(Map.of()));
  }

  /**
   * By the name or pattern of each item of {@code tables}, what the reader makes of the command's
   * options while they have that item's values. It is given the item's renames.
   */
  public <T> Map<String, T> tables(Function<Map<String, String>, T> reader) {
    Map<String, T> tables = new LinkedHashMap<>();
    for (JobValue item : find(defaults, TABLES).map(JobValue::items).orElse(List.of())) {
      List<JobValue> values =
          item.isObject() ? item.members() : List.of(new JobValue(TABLE, item.value()));
      values.forEach(this::requireOfATable);
      String name =
          find(values, TABLE)
              .map(value -> value.text().strip())
              .filter(text -> !text.isEmpty())
              .orElseThrow(
                  () ->
                      new JobException(
                          item.line(),
                          "Each item of 'tables' needs a 'table': a name or a pattern."));
      if (tables.put(name, located(values, item.line(), () -> read(values, reader))) != null) {
        throw new JobException(
            item.line(), "An earlier item of 'tables' has the same table. Keep one.");
      }
    }
    return tables;
  }

  private void requireOfATable(JobValue value) {
    if (value.key().equals("name")) {
      throw new JobException(value.line(), "There is no key 'name'. Name a table with 'table'.");
    }
    requireKnown(value);
    if (!OF_A_TABLE.contains(value.key())) {
      throw new JobException(
          value.line(), "'" + value.key() + "' applies to the whole job. Move it out of 'tables'.");
    }
  }

  private <T> T read(List<JobValue> values, Function<Map<String, String>, T> reader) {
    Map<String, String> renames = new LinkedHashMap<>();
    for (JobValue rename : find(values, RENAME).map(JobValue::members).orElse(List.of())) {
      if (rename.text().isBlank()) {
        throw new JobException(rename.line(), "A name cannot be empty.");
      }
      renames.put(rename.key(), rename.text());
    }
    Map<OptionSpec, Object> before = new HashMap<>();
    command.options().forEach(option -> before.put(option, option.getValue()));
    try {
      values.stream().filter(value -> !value.key().equals(TABLE)).forEach(this::set);
      return reader.apply(renames);
    } finally {
      before.forEach(OptionSpec::setValue);
    }
  }

  private <T> T located(List<JobValue> values, int lineOfAll, Supplier<T> step) {
    try {
      return step.get();
    } catch (ParameterException e) {
      String message = String.valueOf(e.getMessage());
      int line =
          values.stream()
              .filter(
                  value ->
                      Pattern.compile("--" + value.key() + "(?![\\w-])").matcher(message).find())
              .filter(
                  value ->
                      value.key().equals(SET)
                          || typed.stream()
                              .noneMatch(option -> option.longestName().equals("--" + value.key())))
              .mapToInt(JobValue::line)
              .findFirst()
              .orElse(lineOfAll);
      throw line < 0 ? e : new JobException(line, message);
    }
  }

  private static Optional<JobValue> find(List<JobValue> values, String key) {
    return values.stream().filter(value -> value.key().equals(key)).findFirst();
  }
}
