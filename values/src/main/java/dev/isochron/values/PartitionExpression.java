package dev.isochron.values;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** How rows are divided by a field: by its value, by a period of it, or by a hash of it. */
public final class PartitionExpression implements Serializable {
  private static final int MOST_BUCKETS = 1024;
  private static final Pattern PLAIN_NAME = Pattern.compile("[^\\s\"(),](?:[^\"(),]*[^\\s\"(),])?");
  private static final String NAME = "\"(?:[^\"]|\"\")++\"|" + PLAIN_NAME.pattern();
  private static final Pattern ITEM =
      Pattern.compile(
          String.format(
              "\\G\\s*(?:(\\w+)\\s*\\(\\s*(%1$s)\\s*(?:,\\s*(%1$s)\\s*)?\\)|(%1$s))\\s*(?:,(?!\\s*\\z)|\\z)",
              NAME));

  private final String field;
  @Nullable private final TimeGrain grain;
  private final int buckets;

  private PartitionExpression(String field, @Nullable TimeGrain grain, int buckets) {
    this.field = field;
    this.grain = grain;
    this.buckets = buckets;
  }

  /** A period alone, such as {@code day(created)}. */
  public static Optional<PartitionExpression> parsePeriod(String text) {
    return parseList(text)
        .filter(list -> list.size() == 1)
        .map(list -> list.get(0))
        .filter(PartitionExpression::isPeriod);
  }

  /**
   * As in {@code day(created), region, bucket(8, id)}. A name with brackets, commas or quotes
   * stands in double quotes, as in SQL.
   */
  public static Optional<List<PartitionExpression>> parseList(String text) {
    List<PartitionExpression> list = new ArrayList<>();
    Matcher item = ITEM.matcher(text);
    for (int end = 0; end < text.length(); end = item.end()) {
      Optional<PartitionExpression> parsed = item.find() ? of(item) : Optional.empty();
      if (!parsed.isPresent()) {
        return Optional.empty();
      }
      list.add(parsed.get());
    }
    return list.isEmpty() ? Optional.empty() : Optional.of(list);
  }

  private static Optional<PartitionExpression> of(Matcher item) {
    String function = item.group(1);
    if (function == null) {
      return Optional.of(new PartitionExpression(unquoted(item.group(4)), null, 0));
    }
    String first = item.group(2);
    String second = item.group(3);
    if (second != null) {
      if (!function.equalsIgnoreCase("bucket")) {
        return Optional.empty();
      }
      return first.matches("\\d+") ? bucket(first, second) : bucket(second, first);
    }
    if (function.equalsIgnoreCase("identity")) {
      return Optional.of(new PartitionExpression(unquoted(first), null, 0));
    }
    return Stream.of(TimeGrain.values())
        .filter(each -> each.function().equalsIgnoreCase(function))
        .findFirst()
        .map(each -> new PartitionExpression(unquoted(first), each, 0));
  }

  private static Optional<PartitionExpression> bucket(String count, String name) {
    return Optional.of(count)
        .filter(digits -> digits.matches("[1-9]\\d{0,3}"))
        .map(Integer::valueOf)
        .filter(number -> number <= MOST_BUCKETS)
        .map(number -> new PartitionExpression(unquoted(name), null, number));
  }

  private static String unquoted(String name) {
    return name.startsWith("\"")
        ? name.substring(1, name.length() - 1).replace("\"\"", "\"")
        : name;
  }

  /** The spelling that {@link #parseList} takes back. */
  public static String format(List<PartitionExpression> list) {
    return list.stream().map(PartitionExpression::toString).collect(Collectors.joining(", "));
  }

  public boolean isPeriod() {
    return grain != null;
  }

  public boolean isBucket() {
    return buckets > 0;
  }

  /** Only for a period. */
  public TimeGrain grain() {
    return Objects.requireNonNull(grain);
  }

  /** Zero unless it is a bucket. */
  public int buckets() {
    return buckets;
  }

  public String field() {
    return field;
  }

  /** The same expression of another field. */
  public PartitionExpression on(String other) {
    return new PartitionExpression(other, grain, buckets);
  }

  /** Its one spelling. */
  @Override
  public String toString() {
    String name =
        PLAIN_NAME.matcher(field).matches() ? field : '"' + field.replace("\"", "\"\"") + '"';
    if (isBucket()) {
      return "bucket(" + buckets + ", " + name + ")";
    }
    return grain == null ? name : grain.function() + "(" + name + ")";
  }
}
