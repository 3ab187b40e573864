package dev.isochron.values;

import static dev.isochron.values.Kind.BITS;
import static dev.isochron.values.Kind.BOOLEAN;
import static dev.isochron.values.Kind.BYTES;
import static dev.isochron.values.Kind.DATE;
import static dev.isochron.values.Kind.DECIMAL;
import static dev.isochron.values.Kind.DOUBLE;
import static dev.isochron.values.Kind.ELAPSED;
import static dev.isochron.values.Kind.FLOAT;
import static dev.isochron.values.Kind.INSTANT;
import static dev.isochron.values.Kind.INTEGER;
import static dev.isochron.values.Kind.INTERVAL;
import static dev.isochron.values.Kind.OFFSET_INSTANT;
import static dev.isochron.values.Kind.OFFSET_TIME;
import static dev.isochron.values.Kind.TEXT;
import static dev.isochron.values.Kind.TIME;
import static dev.isochron.values.Kind.TYPED_TEXT;
import static dev.isochron.values.Kind.WALL_CLOCK;
import static dev.isochron.values.Kind.YEAR;
import static dev.isochron.values.Kind.ZONED_INSTANT;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every pair of kinds that can work, and how. Each value is still checked as it is converted. */
public final class Conversions {
  private static final Map<List<Kind<?>>, Conversion<?, ?>> TABLE = new HashMap<>();

  static {
    numbers();
    datesAndTimes();
    spans();
    fromText();
  }

  private Conversions() {}

  /** Empty if no value of the one kind can ever be a value of the other. */
  @SuppressWarnings("unchecked") // add() stores each conversion under its own two kinds
  public static <A, B> Optional<Conversion<A, B>> between(Kind<A> from, Kind<B> to) {
    if (from.isNested()) {
      return Optional.empty();
    }
    if (from.equals(to) || from.equals(Kind.NULL)) {
      return Optional.of((Conversion<A, B>) Conversion.identity());
    }
    if (to.equals(TEXT)) {
      return Optional.of((value, context) -> (B) from.format(value));
    }
    return Optional.ofNullable((Conversion<A, B>) TABLE.get(Arrays.asList(from, to)));
  }

  private static void numbers() {
    add(BOOLEAN, INTEGER, (value, context) -> value ? 1L : 0L);
    add(INTEGER, DECIMAL, (value, context) -> BigDecimal.valueOf(value));
    add(INTEGER, FLOAT, Numbers::integerToFloat);
    add(INTEGER, DOUBLE, Numbers::integerToDouble);
    add(INTEGER, BOOLEAN, (value, context) -> Numbers.toBoolean(BigDecimal.valueOf(value)));
    add(DECIMAL, BOOLEAN, (value, context) -> Numbers.toBoolean(value));
    add(DECIMAL, INTEGER, Numbers::toInteger);
    add(DECIMAL, FLOAT, Numbers::decimalToFloat);
    add(DECIMAL, DOUBLE, Numbers::decimalToDouble);
    add(FLOAT, DOUBLE, (value, context) -> value.doubleValue());
    add(FLOAT, DECIMAL, (value, context) -> Numbers.toDecimal(value));
    add(FLOAT, INTEGER, (value, context) -> Numbers.toInteger(Numbers.exactly(value), context));
    add(DOUBLE, FLOAT, Numbers::doubleToFloat);
    add(DOUBLE, DECIMAL, (value, context) -> Numbers.toDecimal(value));
    add(DOUBLE, INTEGER, (value, context) -> Numbers.toInteger(Numbers.exactly(value), context));
    chain(BOOLEAN, INTEGER, DECIMAL);

    add(BITS, BYTES, Conversion.identity());
    add(BYTES, BITS, Conversion.identity());
    add(BITS, DECIMAL, (value, context) -> new BigDecimal(new BigInteger(1, value)));
    add(INTEGER, BITS, (value, context) -> Binary.unsigned(value));
    chain(BITS, DECIMAL, INTEGER);
    chain(BITS, DECIMAL, BOOLEAN);
    chain(BOOLEAN, INTEGER, BITS);
  }

  private static void datesAndTimes() {
    add(DATE, WALL_CLOCK, (value, context) -> value.atStartOfDay());
    add(WALL_CLOCK, DATE, Clocks::toDate);
    add(
        WALL_CLOCK,
        OFFSET_INSTANT,
        (value, context) -> value.atOffset(Clocks.offsetOf(value, context.zone())));
    add(OFFSET_INSTANT, INSTANT, (value, context) -> value.toInstant());
    add(INSTANT, OFFSET_INSTANT, (value, context) -> value.atOffset(ZoneOffset.UTC));
    add(INSTANT, WALL_CLOCK, Clocks::toWallClock);
    add(
        WALL_CLOCK,
        INSTANT,
        (value, context) -> value.toInstant(Clocks.offsetOf(value, context.zone())));
    chain(DATE, WALL_CLOCK, INSTANT);
    chain(DATE, WALL_CLOCK, OFFSET_INSTANT);
    chain(INSTANT, WALL_CLOCK, DATE);
    chain(OFFSET_INSTANT, INSTANT, WALL_CLOCK);
    chain(OFFSET_INSTANT, INSTANT, DATE);

    add(OFFSET_INSTANT, ZONED_INSTANT, (value, context) -> value.toZonedDateTime());
    add(ZONED_INSTANT, OFFSET_INSTANT, (value, context) -> value.toOffsetDateTime());
    for (Kind<?> other : Arrays.asList(DATE, WALL_CLOCK, INSTANT)) {
      chain(other, OFFSET_INSTANT, ZONED_INSTANT);
      chain(ZONED_INSTANT, OFFSET_INSTANT, other);
    }

    add(TIME, OFFSET_TIME, (value, context) -> value.atOffset(ZoneOffset.UTC));
    add(
        OFFSET_TIME,
        TIME,
        (value, context) -> value.withOffsetSameInstant(ZoneOffset.UTC).toLocalTime());

    add(YEAR, INTEGER, Conversion.identity());
    add(INTEGER, YEAR, Conversion.identity());
    add(YEAR, DATE, (value, context) -> Clocks.firstDayOf(value));
    add(DATE, YEAR, Clocks::toYear);
  }

  private static void spans() {
    add(TIME, ELAPSED, (value, context) -> Duration.ofNanos(value.toNanoOfDay()));
    add(ELAPSED, TIME, (value, context) -> Clocks.toTimeOfDay(value));
    add(INTEGER, ELAPSED, (value, context) -> Epochs.durationOfMicros(value));
    add(ELAPSED, INTEGER, Clocks::toMicros);
    add(ELAPSED, INTERVAL, (value, context) -> new Interval(0, 0, value));
    add(INTERVAL, ELAPSED, (value, context) -> value.toDuration());
    chain(INTEGER, ELAPSED, INTERVAL);
    chain(TIME, ELAPSED, INTERVAL);
    chain(INTERVAL, ELAPSED, INTEGER);
  }

  private static void fromText() {
    add(TEXT, TYPED_TEXT, Conversion.identity());
    add(TEXT, Kind.UUID, Conversion.identity());
    add(TEXT, Kind.JSON, Conversion.identity());
    add(TEXT, BOOLEAN, (text, context) -> Numbers.parseBoolean(text));
    add(TEXT, DECIMAL, (text, context) -> Numbers.parseDecimal(text));
    add(TEXT, FLOAT, Numbers::parseFloat);
    add(TEXT, DOUBLE, Numbers::parseDouble);
    add(TEXT, BYTES, (text, context) -> Binary.parseHex(text));
    add(TEXT, ELAPSED, (text, context) -> TimeText.parseElapsed(text));
    add(TEXT, OFFSET_TIME, (text, context) -> TimeText.parseOffsetTime(text));
    add(TEXT, INTERVAL, (text, context) -> IntervalText.parse(text));
    chain(TEXT, DECIMAL, INTEGER);
    chain(TEXT, INTEGER, YEAR);
    chain(TEXT, BYTES, BITS);
    chain(TEXT, OFFSET_TIME, TIME);
    dateOrTimestampText(DATE);
    dateOrTimestampText(WALL_CLOCK);
    dateOrTimestampText(INSTANT);
    dateOrTimestampText(OFFSET_INSTANT);
    dateOrTimestampText(ZONED_INSTANT);
  }

  /** Text says for itself whether it has an offset, and converts as a value of that kind. */
  private static <T> void dateOrTimestampText(Kind<T> to) {
    Conversion<LocalDateTime, T> fromWallClock = required(WALL_CLOCK, to);
    Conversion<ZonedDateTime, T> fromInstant = required(ZONED_INSTANT, to);
    add(
        TEXT,
        to,
        (text, context) -> {
          Temporal parsed = TimeText.parseDateTime(text);
          return parsed instanceof ZonedDateTime
              ? fromInstant.apply((ZonedDateTime) parsed, context)
              : fromWallClock.apply((LocalDateTime) parsed, context);
        });
  }

  private static <A, B> void add(Kind<A> from, Kind<B> to, Conversion<A, B> conversion) {
    TABLE.put(Arrays.asList(from, to), conversion);
  }

  private static <A, B, C> void chain(Kind<A> from, Kind<B> via, Kind<C> to) {
    add(from, to, required(from, via).then(required(via, to)));
  }

  /** For a pair that is known to work. */
  public static <A, B> Conversion<A, B> required(Kind<A> from, Kind<B> to) {
    return between(from, to).orElseThrow(() -> new IllegalArgumentException("No such conversion"));
  }
}
