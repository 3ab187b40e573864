package dev.isochron.dataset.store;

import dev.isochron.values.Epochs;
import dev.isochron.values.TimeGrain;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One partition of a file set: the minute in UTC at which its period starts. */
public final class Partition implements Comparable<Partition> {
  /** The keys of every time-partitioned file set. */
  public static final List<String> KEYS =
      Collections.unmodifiableList(Arrays.asList("year", "month", "day", "hour", "minute"));

  private static final Pattern PATH =
      Pattern.compile(
          "year=(-?\\d{1,9})/month=(\\d\\d?)/day=(\\d\\d?)/hour=(\\d\\d?)/minute=(\\d\\d?)");

  private final LocalDateTime start;

  private Partition(LocalDateTime start) {
    this.start = start;
  }

  public static Partition of(Instant time, TimeGrain grain) {
    return new Partition(grain.floor(Epochs.clockInUtc(time)));
  }

  /** Throws an {@link IllegalArgumentException} for any other form than {@link #path}. */
  static Partition ofPath(String path) {
    Matcher keys = PATH.matcher(path);
    if (!keys.matches()) {
      throw new IllegalArgumentException("'" + path + "' is not a partition's path");
    }
    IntUnaryOperator key = group -> Integer.parseInt(keys.group(group));
    return new Partition(
        LocalDateTime.of(
            key.applyAsInt(1),
            key.applyAsInt(2),
            key.applyAsInt(3),
            key.applyAsInt(4),
            key.applyAsInt(5)));
  }

  public long epochSecond() {
    return start.toEpochSecond(ZoneOffset.UTC);
  }

  /** In the order of {@link #KEYS}. */
  public Map<String, Integer> keys() {
    int[] values = {
      start.getYear(),
      start.getMonthValue(),
      start.getDayOfMonth(),
      start.getHour(),
      start.getMinute()
    };
    Map<String, Integer> keys = new LinkedHashMap<>();
    KEYS.forEach(name -> keys.put(name, values[keys.size()]));
    return keys;
  }

  public String path() {
    return keys().entrySet().stream()
        .map(key -> key.getKey() + "=" + key.getValue())
        .collect(Collectors.joining("/"));
  }

  @Override
  public int compareTo(Partition other) {
    return start.compareTo(other.start);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Partition && ((Partition) other).start.equals(start);
  }

  @Override
  public int hashCode() {
    return start.hashCode();
  }

  @Override
  public String toString() {
    return path();
  }
}
