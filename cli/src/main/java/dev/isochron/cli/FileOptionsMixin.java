package dev.isochron.cli;

import dev.isochron.fault.Fault;
import dev.isochron.fault.PropertyNames;
import dev.isochron.schema.definition.SchemaProperty;
import dev.isochron.support.properties.StageProperties;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** The TypedFile source's properties, as options of the same names. */
final class FileOptionsMixin {
  private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

  private final Map<String, String> values = new HashMap<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "delimited, fixed, avro or protobuf. Default: by the extension or the definition's kind",
      order = 3)
  void format(String value) {
    values.put(SchemaProperty.FORMAT, value);
  }

  @Option(
      names = "--style",
      paramLabel = "STYLE",
      description =
          "What wrote the file: spreadsheet, rfc4180, postgresql, mysql or bcp. Default: spreadsheet",
      order = 4)
  void style(String value) {
    values.put(SchemaProperty.STYLE, value);
  }

  @Option(
      names = "--null-marker",
      paramLabel = "TEXT",
      description = "The unquoted text that means NULL.",
      order = 5)
  void nullMarker(String value) {
    values.put(SchemaProperty.NULL_MARKER, value);
  }

  @Option(
      names = "--exclude",
      paramLabel = "COLUMN",
      description = "Columns of the file to leave out, by name or position, between commas.",
      order = 6)
  void exclude(List<String> columns) {
    values.put(SchemaProperty.EXCLUDE_COLUMNS, String.join(",", columns));
  }

  @Option(
      names = "--delimiter",
      paramLabel = "TEXT",
      description = "What stands between cells, such as ; or tab.",
      order = 7)
  void delimiter(String value) {
    values.put(SchemaProperty.DELIMITER, value);
  }

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The character set, such as windows-1252. Default: UTF-8",
      order = 8)
  void encoding(String value) {
    values.put(SchemaProperty.ENCODING, value);
  }

  @Option(
      names = "--header",
      paramLabel = "none|ignore",
      description = "The file has no header, or one whose names are to be ignored.",
      order = 9)
  void header(String value) {
    values.put(SchemaProperty.HEADER, value);
  }

  @Option(
      names = "--decimal-mark",
      paramLabel = "point|comma",
      description = "What 1,234 and 1.234 mean.",
      order = 10)
  void decimalMark(String value) {
    values.put(SchemaProperty.DECIMAL_MARK, value);
  }

  @Option(
      names = "--date-format",
      paramLabel = "PATTERN",
      description = "Of date fields, such as dd/MM/yyyy.",
      order = 11)
  void dateFormat(String value) {
    values.put(SchemaProperty.DATE_FORMAT, value);
  }

  @Option(
      names = "--timestamp-format",
      paramLabel = "PATTERN",
      description = "Of timestamp and datetime fields.",
      order = 12)
  void timestampFormat(String value) {
    values.put(SchemaProperty.TIMESTAMP_FORMAT, value);
  }

  @Option(
      names = "--wall-clock-zone",
      paramLabel = "ZONE",
      description = "The zone of times that have none. Default: UTC",
      order = 13)
  void wallClockZone(String value) {
    values.put(PropertyNames.WALL_CLOCK_ZONE, value);
  }

  @Option(
      names = "--on-invalid-value",
      paramLabel = "fail|null|error",
      description =
          "With error, such rows go to standard error, and the exit code is 1. Default: fail",
      order = 14)
  void onInvalidValue(String value) {
    values.put(PropertyNames.ON_INVALID_VALUE, value);
  }

  @Option(
      names = "--on-precision-loss",
      paramLabel = "fail|micros|truncate",
      description = "Default: fail",
      order = 15)
  void onPrecisionLoss(String value) {
    values.put(PropertyNames.ON_PRECISION_LOSS, value);
  }

  StageProperties properties() {
    return new StageProperties(values, name -> false);
  }

  /** Errors name properties, so this adds their options. */
  static String explain(Fault fault) {
    String options =
        fault.properties().stream()
            .map(name -> name.equals(SchemaProperty.EXCLUDE_COLUMNS) ? "exclude" : name)
            .map(name -> "--" + CAPITAL.matcher(name).replaceAll("-$0").toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(" and "));
    return options.isEmpty() ? fault.toString() : fault + " See " + options + ".";
  }
}
