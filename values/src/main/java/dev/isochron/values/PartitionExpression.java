package dev.isochron.values;

import java.io.Serializable;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A period of a field, such as {@code day(created)}. */
public final class PartitionExpression implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Pattern CALL =
      Pattern.compile("\\s*(\\w+)\\s*\\((.*)\\)\\s*", Pattern.DOTALL);
  private static final Pattern PLAIN_NAME = Pattern.compile("[^\\s\"(),]([^\"(),]*[^\\s\"(),])?");

  private final TimeGrain grain;
  private final String field;

  private PartitionExpression(TimeGrain grain, String field) {
    this.grain = grain;
    this.field = field;
  }

  /** A name with brackets, commas or quotes stands in double quotes, as in SQL. */
  public static Optional<PartitionExpression> parse(String text) {
    Matcher call = CALL.matcher(text);
    if (!call.matches()) {
      return Optional.empty();
    }
    return Stream.of(TimeGrain.values())
        .filter(grain -> grain.function().equalsIgnoreCase(call.group(1)))
        .findFirst()
        .flatMap(
            grain ->
                name(call.group(2).trim()).map(field -> new PartitionExpression(grain, field)));
  }

  private static Optional<String> name(String text) {
    if (PLAIN_NAME.matcher(text).matches()) {
      return Optional.of(text);
    }
    String inner =
        text.length() > 2 ? text.substring(1, text.length() - 1).replace("\"\"", "\"") : "";
    return !inner.isEmpty() && quoted(inner).equals(text) ? Optional.of(inner) : Optional.empty();
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  public TimeGrain grain() {
    return grain;
  }

  public String field() {
    return field;
  }

  /** The one spelling of this expression, which {@link #parse} takes back. */
  @Override
  public String toString() {
    return grain.function()
        + "("
        + (PLAIN_NAME.matcher(field).matches() ? field : quoted(field))
        + ")";
  }
}
