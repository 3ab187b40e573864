package dev.isochron.dataset.recipe;

import dev.isochron.fault.MessageText;
import dev.isochron.values.DatePattern;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Each directive's name and arguments. */
final class Directives {
  private static final List<String> USAGES =
      Arrays.asList(
          "parse-as-date :col ['zone']",
          "parse-as-simple-date :col 'pattern'",
          "parse-timestamp :col ['unit']",
          "diff-date :a :b :dest",
          "format-date :col 'pattern' ['zone']",
          "timestamp-to-datetime :col ['zone']",
          "datetime-to-timestamp :col ['zone']");

  private static final List<String> UNITS =
      Arrays.asList("seconds", "milliseconds", "microseconds");

  private Directives() {}

  static Directive parse(int line, List<String> words) {
    String name = words.get(0).toLowerCase(Locale.ROOT);
    checkUsage(name, words);
    if (name.equals("diff-date")) {
      return new Directive(
          line,
          name,
          words.subList(1, 3),
          words.get(3),
          fields -> Computations.difference(fields.get(0), fields.get(1)));
    }
    Function<Operand, Computation> binder = inPlace(name, words.subList(2, words.size()));
    return new Directive(
        line, name, words.subList(1, 2), words.get(1), fields -> binder.apply(fields.get(0)));
  }

  private static void checkUsage(String name, List<String> words) {
    String usage =
        USAGES.stream()
            .filter(known -> known.startsWith(name + " :") && !name.contains(" "))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadLineException(
                        "there is no directive " + MessageText.value(words.get(0)),
                        USAGES.stream()
                            .map(known -> known.split(" ", 2)[0])
                            .collect(Collectors.joining(", ", "Use one of: ", "."))));
    int most = usage.split(" ", -1).length;
    int least = usage.endsWith("]") ? most - 1 : most;
    if (words.size() < least || words.size() > most || words.contains("")) {
      String problem =
          words.size() > most
              ? "too many arguments"
              : words.size() < least ? "too few arguments" : "an empty argument";
      throw new BadLineException(name + " has " + problem, "Write it as: " + usage);
    }
  }

  private static Function<Operand, Computation> inPlace(String name, List<String> arguments) {
    if (name.equals("parse-as-simple-date")) {
      DatePattern pattern = pattern(arguments.get(0), DatePattern::forParsing);
      return field -> Computations.parseByPattern(field, pattern);
    }
    if (name.equals("parse-timestamp")) {
      int digits = digitsOf(arguments.isEmpty() ? "milliseconds" : arguments.get(0));
      return field -> Computations.parseNumber(field, digits);
    }
    if (name.equals("format-date")) {
      DatePattern pattern = pattern(arguments.get(0), DatePattern::forFormatting);
      Optional<ZoneId> zone = zone(arguments.subList(1, arguments.size()));
      return field -> Computations.format(field, pattern, zone);
    }
    Optional<ZoneId> zone = zone(arguments);
    if (name.equals("parse-as-date")) {
      return field -> Computations.parseAnySpelling(field, zone);
    }
    return name.equals("timestamp-to-datetime")
        ? field -> Computations.toDatetime(field, zone.orElse(ZoneOffset.UTC))
        : field -> Computations.toTimestamp(field, zone.orElse(ZoneOffset.UTC));
  }

  /** How many digits of a second the unit counts. */
  private static int digitsOf(String unit) {
    int index = UNITS.indexOf(unit.toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new BadLineException(
          "there is no unit " + MessageText.value(unit),
          "Use one of: " + String.join(", ", UNITS) + ".");
    }
    return 3 * index;
  }

  private static DatePattern pattern(String text, Function<String, DatePattern> compiler) {
    try {
      return compiler.apply(text);
    } catch (IllegalArgumentException e) {
      throw new BadLineException(
          "the pattern " + MessageText.value(text) + " " + e.getMessage(),
          "Use letters as in \"yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX\".");
    }
  }

  private static Optional<ZoneId> zone(List<String> arguments) {
    try {
      return arguments.stream().findFirst().map(ZoneId::of);
    } catch (DateTimeException e) {
      throw new BadLineException(
          "there is no zone " + MessageText.value(arguments.get(0)),
          "Use a zone such as Europe/Lisbon, or an offset such as +05:45.");
    }
  }
}
