package dev.isochron.cli;

import dev.isochron.fault.Fault;
import dev.isochron.fault.PropertyNames;
import dev.isochron.schema.definition.SchemaProperty;
import dev.isochron.schema.file.FileOptions;
import dev.isochron.support.properties.StageProperties;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Gives {@code schema read} an option for each of the TypedFile source's properties. */
final class SchemaReadOptions implements IModelTransformer {
  private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

  private record Property(String name, String label, String description) {}

  private static final List<Property> PROPERTIES =
      List.of(
          new Property(
              SchemaProperty.FORMAT,
              "FORMAT",
              "delimited, fixed, jsonl, avro, parquet or protobuf. Default: by the extension or the definition's kind"),
          new Property(
              SchemaProperty.STYLE,
              "STYLE",
              "What wrote the file: spreadsheet, rfc4180, postgresql, mysql or bcp. Default: spreadsheet"),
          new Property(SchemaProperty.NULL_MARKER, "TEXT", "The unquoted text that means NULL."),
          new Property(
              SchemaProperty.EXCLUDE_COLUMNS,
              "COLUMN",
              "Columns of the file to leave out, by name or position, between commas."),
          new Property(
              SchemaProperty.DELIMITER, "TEXT", "What stands between cells, such as ; or tab."),
          new Property(
              SchemaProperty.ENCODING,
              "NAME",
              "The character set, such as windows-1252. Default: UTF-8"),
          new Property(
              SchemaProperty.HEADER,
              "none|ignore|names",
              "The file has no header, one whose names are to be ignored, or surely one of names."),
          new Property(SchemaProperty.DECIMAL_MARK, "point|comma", "What 1,234 and 1.234 mean."),
          new Property(
              SchemaProperty.DATE_FORMAT, "PATTERN", "Of date fields, such as dd/MM/yyyy."),
          new Property(
              SchemaProperty.TIMESTAMP_FORMAT, "PATTERN", "Of timestamp and datetime fields."),
          new Property(
              PropertyNames.WALL_CLOCK_ZONE,
              "ZONE",
              "The zone of times that have none. Default: UTC"),
          new Property(
              PropertyNames.ON_INVALID_VALUE,
              "fail|null|error",
              "With error, such rows go to standard error, and the exit code is 1. Default: fail"),
          new Property(PropertyNames.ON_PRECISION_LOSS, "fail|micros|truncate", "Default: fail"));

  @Override
  public CommandSpec transform(CommandSpec command) {
    for (Property property : PROPERTIES) {
      boolean isRepeatable = property.name().equals(SchemaProperty.EXCLUDE_COLUMNS);
      command.addOption(
          OptionSpec.builder(optionOf(property.name()))
              .paramLabel(property.label())
              .description(property.description())
              .type(isRepeatable ? String[].class : String.class)
              .order(PROPERTIES.indexOf(property) + 3)
              .build());
    }
    return command;
  }

  /** The options that were given, checked as the stage checks its properties. */
  static FileOptions of(CommandSpec command) {
    Map<String, String> values = new HashMap<>();
    for (Property property : PROPERTIES) {
      List<String> given = command.findOption(optionOf(property.name())).stringValues();
      values.put(property.name(), String.join(",", given));
    }
    StageProperties properties = new StageProperties(values, name -> false);
    FileOptions options = new FileOptions(properties);
    if (!properties.faults().isEmpty()) {
      throw new ParameterException(command.commandLine(), explain(properties.faults()));
    }
    return options;
  }

  static String explain(List<Fault> faults) {
    return faults.stream().map(SchemaReadOptions::explain).collect(Collectors.joining("\n"));
  }

  /** Errors name properties, so this adds their options. */
  static String explain(Fault fault) {
    String options =
        fault.properties().stream()
            .map(SchemaReadOptions::optionOf)
            .collect(Collectors.joining(" and "));
    return options.isEmpty() ? fault.toString() : fault + " See " + options + ".";
  }

  static String optionOf(String property) {
    return property.equals(SchemaProperty.EXCLUDE_COLUMNS)
        ? "--exclude"
        : "--" + CAPITAL.matcher(property).replaceAll("-$0").toLowerCase(Locale.ROOT);
  }
}
