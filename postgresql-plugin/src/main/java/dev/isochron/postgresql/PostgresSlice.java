package dev.isochron.postgresql;

import dev.isochron.database.table.Column;
import dev.isochron.database.table.TableName;
import dev.isochron.values.TimeGrain;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** One partition of a parent: its bound, and the end of its name, by which later loads know it. */
final class PostgresSlice {
  private static final int DIGEST_LENGTH = 12;

  private final String suffix;
  private final String bound;

  private PostgresSlice(String suffix, String values) {
    this.suffix = "_" + suffix;
    this.bound = "FOR VALUES " + values;
  }

  static List<PostgresSlice> buckets(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            i -> new PostgresSlice("h" + i, "WITH (MODULUS " + count + ", REMAINDER " + i + ")"))
        .collect(Collectors.toList());
  }

  /** The periods of an instant are those of UTC. */
  static PostgresSlice period(Column column, TimeGrain grain, LocalDateTime start) {
    return new PostgresSlice(
        "p" + grain.label(start),
        "FROM ('"
            + spelled(column, start)
            + "') TO ('"
            + spelled(column, grain.next(start))
            + "')");
  }

  private static String spelled(Column column, LocalDateTime clock) {
    if (column.typeName().equals("date")) {
      return PostgresDates.text(clock.toLocalDate());
    }
    return column.typeName().equals("timestamp")
        ? PostgresDates.text(clock)
        : PostgresDates.text(clock.toInstant(ZoneOffset.UTC));
  }

  /** Takes the server's text for the value. */
  static PostgresSlice value(@Nullable String text) {
    if (text == null) {
      return new PostgresSlice("null", "IN (NULL)");
    }
    return new PostgresSlice(
        text.matches("[a-z0-9]{1,16}") ? "v" + text : "x" + digest(text),
        "IN (" + PostgresDdl.literal(text) + ")");
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8))
        .toString()
        .replace("-", "")
        .substring(0, DIGEST_LENGTH);
  }

  String bound() {
    return bound;
  }

  boolean isNamed(TableName partition) {
    return partition.table().endsWith(suffix);
  }

  /**
   * The tag sets it apart where the usual name is taken. A parent's name that is too long is cut,
   * and a digest stands for it.
   */
  TableName nameUnder(TableName parent, String tag) {
    String stem = parent.table();
    String end = tag + suffix;
    if (isTooLong(stem + end)) {
      end = "_" + digest(stem) + end;
      while (isTooLong(stem + end)) {
        stem = stem.substring(0, stem.offsetByCodePoints(stem.length(), -1));
      }
    }
    return parent.sibling(stem + end);
  }

  private static boolean isTooLong(String name) {
    return name.getBytes(StandardCharsets.UTF_8).length > PostgresDdl.NAME_BYTES;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PostgresSlice && bound.equals(((PostgresSlice) other).bound);
  }

  @Override
  public int hashCode() {
    return bound.hashCode();
  }
}
