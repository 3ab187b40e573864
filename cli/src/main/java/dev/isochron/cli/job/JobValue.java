package dev.isochron.cli.job;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;

/** The value of one key of a job file. No error quotes it, since it may be a secret. */
record JobValue(String key, ConfigValue value) {
  /** A comma outside double quotes. */
  private static final Pattern SEPARATOR = Pattern.compile(",(?=(?:[^\"]*+\"[^\"]*+\")*+[^\"]*+$)");

  /** As the option's field holds it. */
  Object forOption(OptionSpec option) {
    Class<?> type = option.type();
    if (type == List.class) {
      return option.splitRegex().isEmpty() || value instanceof ConfigList
          ? texts()
          : List.of(SEPARATOR.split(text(), -1));
    }
    if (type == boolean.class) {
      return switch (text().toLowerCase(Locale.ROOT)) {
        case "true", "yes", "on" -> true;
        case "false", "no", "off" -> false;
        default -> throw needs("true or false");
      };
    }
    if (type == int.class || type == Integer.class) {
      if (!text().matches("-?\\d{1,9}")) {
        throw needs("a whole number");
      }
      return Integer.valueOf(text());
    }
    if (type.isEnum()) {
      return Stream.of(type.getEnumConstants())
          .filter(constant -> constant.toString().equalsIgnoreCase(text()))
          .findFirst()
          .orElseThrow(() -> needs("one of " + option.paramLabel().replace("|", ", ")));
    }
    return type == Path.class ? Path.of(text()) : text();
  }

  /** A number keeps the digits that were typed. */
  String text() {
    if (value instanceof ConfigList
        || value instanceof ConfigObject
        || value.valueType() == ConfigValueType.NULL) {
      throw needs("a single value");
    }
    return value.atKey("text").getString("text");
  }

  /** A list's items, or the value alone. */
  List<JobValue> items() {
    return value instanceof ConfigList list
        ? list.stream().map(item -> new JobValue(key, item)).toList()
        : List.of(this);
  }

  List<String> texts() {
    return items().stream().map(JobValue::text).toList();
  }

  boolean isObject() {
    return value instanceof ConfigObject;
  }

  /** An object's members, in the order of their lines. */
  List<JobValue> members() {
    if (!(value instanceof ConfigObject object)) {
      throw needs("names and values, as in " + key + " { name = value }");
    }
    return object.entrySet().stream()
        .map(member -> new JobValue(member.getKey(), member.getValue()))
        .sorted(Comparator.comparingInt(JobValue::line).thenComparing(JobValue::key))
        .toList();
  }

  /** Each value beneath an object, as {@code outer.inner=value}. */
  Stream<String> assignments() {
    return members().stream()
        .flatMap(
            member ->
                member.isObject()
                    ? member.assignments().map(inner -> member.key + "." + inner)
                    : Stream.of(member.key + "=" + String.join(",", member.texts())));
  }

  int line() {
    return value.origin().lineNumber();
  }

  private JobException needs(String what) {
    return new JobException(line(), "'" + key + "' needs " + what + ".");
  }
}
