package dev.isochron.database.read.split;

import dev.isochron.values.Kind;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Turns numeric and temporal keys into exact decimals, called points, and back. A date or a time
 * becomes seconds.
 */
public final class NumberLine<T extends Serializable> {
  private static final List<NumberLine<?>> LINES =
      Arrays.asList(
          new NumberLine<>(Kind.INTEGER, Long.class, BigDecimal::valueOf, NumberLine::whole),
          new NumberLine<>(Kind.DECIMAL, BigDecimal.class, value -> value, point -> point),
          new NumberLine<>(Kind.FLOAT, Float.class, BigDecimal::new, BigDecimal::floatValue),
          new NumberLine<>(Kind.DOUBLE, Double.class, BigDecimal::new, BigDecimal::doubleValue),
          new NumberLine<>(
              Kind.DATE,
              LocalDate.class,
              value -> seconds(value.atStartOfDay().toInstant(ZoneOffset.UTC)),
              point -> LocalDateTime.ofInstant(instant(point), ZoneOffset.UTC).toLocalDate()),
          new NumberLine<>(
              Kind.TIME,
              LocalTime.class,
              value -> seconds(Instant.EPOCH.plusNanos(value.toNanoOfDay())),
              point -> LocalTime.MIDNIGHT.plus(duration(point))),
          new NumberLine<>(
              Kind.ELAPSED,
              Duration.class,
              value -> seconds(value.getSeconds(), value.getNano()),
              NumberLine::duration),
          new NumberLine<>(Kind.INSTANT, Instant.class, NumberLine::seconds, NumberLine::instant),
          new NumberLine<>(
              Kind.OFFSET_INSTANT,
              OffsetDateTime.class,
              value -> seconds(value.toInstant()),
              point -> instant(point).atOffset(ZoneOffset.UTC)),
          new NumberLine<>(
              Kind.ZONED_INSTANT,
              ZonedDateTime.class,
              value -> seconds(value.toInstant()),
              point -> instant(point).atZone(ZoneOffset.UTC)),
          new NumberLine<>(
              Kind.WALL_CLOCK,
              LocalDateTime.class,
              value -> seconds(value.toInstant(ZoneOffset.UTC)),
              point -> LocalDateTime.ofInstant(instant(point), ZoneOffset.UTC)));

  private final Kind<T> kind;
  private final Class<T> type;
  private final Function<T, BigDecimal> toPoint;
  private final Function<BigDecimal, T> toKey;

  private NumberLine(
      Kind<T> kind, Class<T> type, Function<T, BigDecimal> toPoint, Function<BigDecimal, T> toKey) {
    this.kind = kind;
    this.type = type;
    this.toPoint = toPoint;
    this.toKey = toKey;
  }

  static boolean has(Kind<?> kind) {
    return of(kind).isPresent();
  }

  /**
   * Evenly spaced keys above the least and up to the greatest. Empty if the range cannot be
   * divided.
   */
  static List<Serializable> cuts(Kind<?> kind, Object least, Object greatest, int parts) {
    return of(kind)
        .filter(line -> line.holds(least) && line.holds(greatest))
        .map(line -> line.divide(least, greatest, parts))
        .orElse(Collections.emptyList());
  }

  /** Empty for a value that is not on the line, such as infinity. */
  public static Optional<BigDecimal> pointOf(Kind<?> kind, Object key) {
    return of(kind).filter(line -> line.holds(key)).map(line -> line.point(key));
  }

  /** The key at the point or just below it. Empty if the point is beyond the Java type's range. */
  public static Optional<Serializable> keyAt(Kind<?> kind, BigDecimal point) {
    try {
      return of(kind).map(line -> line.toKey.apply(point));
    } catch (ArithmeticException | DateTimeException e) {
      return Optional.empty();
    }
  }

  private static Optional<NumberLine<?>> of(Kind<?> kind) {
    return LINES.stream().filter(line -> line.kind.equals(kind)).findFirst();
  }

  private BigDecimal point(Object key) {
    return toPoint.apply(type.cast(key));
  }

  private boolean holds(Object key) {
    boolean isFloating = key instanceof Float || key instanceof Double;
    return type.isInstance(key) && (!isFloating || Double.isFinite(((Number) key).doubleValue()));
  }

  private List<Serializable> divide(Object least, Object greatest, int parts) {
    BigDecimal start = point(least);
    BigDecimal width = point(greatest).subtract(start);
    List<Serializable> splitPoints = new ArrayList<>();
    BigDecimal previous = start;
    for (int part = 1; part < parts; part++) {
      // No more digits than the bounds have, so that the database need not round a split point.
      BigDecimal offset =
          width
              .multiply(BigDecimal.valueOf(part))
              .divide(BigDecimal.valueOf(parts), width.scale(), RoundingMode.CEILING);
      T key = toKey.apply(start.add(offset));
      BigDecimal point = toPoint.apply(key);
      if (point.compareTo(previous) > 0) {
        splitPoints.add(key);
        previous = point;
      }
    }
    return splitPoints;
  }

  private static long whole(BigDecimal point) {
    return point.setScale(0, RoundingMode.FLOOR).longValueExact();
  }

  private static BigDecimal seconds(Instant instant) {
    return seconds(instant.getEpochSecond(), instant.getNano());
  }

  private static BigDecimal seconds(long whole, int nanos) {
    return BigDecimal.valueOf(whole).add(BigDecimal.valueOf(nanos, 9).stripTrailingZeros());
  }

  private static Duration duration(BigDecimal seconds) {
    long whole = whole(seconds);
    return Duration.ofSeconds(
        whole, seconds.subtract(BigDecimal.valueOf(whole)).movePointRight(9).longValueExact());
  }

  private static Instant instant(BigDecimal seconds) {
    return Instant.EPOCH.plus(duration(seconds));
  }
}
