package dev.isochron.dataset.recipe;

import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.DatePattern;
import dev.isochron.values.DateSpellings;
import dev.isochron.values.Epochs;
import dev.isochron.values.Kind;
import dev.isochron.values.UnfitValueException;
import io.cdap.cdap.api.data.schema.Schema;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Optional;

/** What each directive does, and the types that it takes. */
final class Computations {
  private static final Schema TIMESTAMP = Schema.of(Schema.LogicalType.TIMESTAMP_MICROS);
  private static final Schema STRING = Schema.of(Schema.Type.STRING);
  private static final Kind<?>[] DATED = {Kind.DATE, Kind.WALL_CLOCK, Kind.INSTANT};
  private static final String ANY_TIME = "a date, time, timestamp or datetime";
  private static final BigDecimal MAX_MICROS = BigDecimal.valueOf(Long.MAX_VALUE);

  private Computations() {}

  static Computation parseAnySpelling(Operand field, Optional<ZoneId> given) {
    ZoneId zone = given.orElse(ZoneOffset.UTC);
    if (field.is(Kind.INSTANT) && given.isPresent()) {
      throw new BadLineException(
          field + ", on which a zone has no effect",
          "To take its clock as that zone's, use timestamp-to-datetime and then datetime-to-timestamp with the zone.");
    }
    if (!field.is(DATED)) {
      field.require("text", Kind.TEXT);
    }
    return parse(field, zone, (text, context) -> DateSpellings.parse(text));
  }

  static Computation parseByPattern(Operand field, DatePattern pattern) {
    if (!field.is(DATED)) {
      field.require("text or a whole number", Kind.TEXT, Kind.INTEGER);
    }
    return parse(field, ZoneOffset.UTC, (text, context) -> pattern.parse(text));
  }

  /** A field that is a date or a timestamp already has nothing to parse. */
  private static Computation parse(
      Operand field, ZoneId zone, Conversion<String, Temporal> parser) {
    return timestamp(
        field.is(DATED)
            ? field.in(zone)
            : field
                .as(Kind.TEXT)
                .then(parser)
                .then(
                    (parsed, context) ->
                        parsed instanceof ZonedDateTime
                            ? (ZonedDateTime) parsed
                            : Epochs.inZone((LocalDateTime) parsed, zone)));
  }

  private static Computation timestamp(Conversion<Object, ZonedDateTime> compute) {
    return Computation.ofOne(TIMESTAMP, Kind.ZONED_INSTANT, compute);
  }

  /** {@code digits} gives the unit: 0 for seconds, 3 for milliseconds, 6 for microseconds. */
  static Computation parseNumber(Operand field, int digits) {
    field.require(
        "a number or text", Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT, Kind.DOUBLE, Kind.TEXT);
    return Computation.ofOne(
        TIMESTAMP,
        Kind.INSTANT,
        field
            .as(Kind.DECIMAL)
            .then(
                (number, context) ->
                    instantOfMicros(number.scaleByPowerOfTen(6 - digits), context)));
  }

  private static Instant instantOfMicros(BigDecimal micros, ConversionContext context)
      throws UnfitValueException {
    if (micros.abs().compareTo(MAX_MICROS) > 0) {
      throw UnfitValueException.invalid("overflows a 64-bit timestamp");
    }
    BigDecimal whole = micros.setScale(0, RoundingMode.FLOOR);
    if (whole.compareTo(micros) != 0) {
      context.dropDigitsBelowMicrosecond();
    }
    return Epochs.toInstant(whole.longValue(), Epochs.MICROS_PER_SECOND);
  }

  static Computation difference(Operand minuend, Operand subtrahend) {
    Kind<? extends Temporal> kind = minuend.is(Kind.TIME) ? Kind.TIME : Kind.INSTANT;
    if (minuend.is(Kind.TIME)) {
      subtrahend.require("a time, to take from a time", Kind.TIME);
    } else {
      minuend.require(ANY_TIME, DATED);
      subtrahend.require("a date, timestamp or datetime, to take from one", DATED);
    }
    Conversion<Object, ? extends Temporal> end = minuend.as(kind);
    Conversion<Object, ? extends Temporal> start = subtrahend.as(kind);
    return Computation.of(
        Schema.of(Schema.Type.LONG),
        Kind.INTEGER,
        (values, context) ->
            millis(
                Duration.between(start.apply(values[1], context), end.apply(values[0], context))));
  }

  /** Whole milliseconds by definition, so a fraction is no loss of precision. */
  private static Long millis(Duration span) throws UnfitValueException {
    try {
      // Towards zero: Java 8 would round a negative span down.
      return span.isNegative() ? -span.negated().toMillis() : span.toMillis();
    } catch (ArithmeticException e) {
      throw UnfitValueException.invalid("gives a difference that overflows 64-bit milliseconds");
    }
  }

  static Computation format(Operand field, DatePattern pattern, Optional<ZoneId> zone) {
    if (!field.is(Kind.TIME)) {
      field.require(ANY_TIME, DATED);
      return Computation.ofOne(
          STRING,
          Kind.TEXT,
          field.in(zone.orElse(ZoneOffset.UTC)).then((time, context) -> pattern.format(time)));
    }
    if (zone.isPresent() || !pattern.canFormat(LocalTime.NOON)) {
      throw new BadLineException(
          field + ", which has no date and no zone",
          "Use only the letters of a time of day, and no zone.");
    }
    return Computation.ofOne(
        STRING, Kind.TEXT, field.as(Kind.TIME).then((time, context) -> pattern.format(time)));
  }

  static Computation toDatetime(Operand field, ZoneId zone) {
    field.require("a timestamp", Kind.INSTANT);
    return Computation.ofOne(
        Schema.of(Schema.LogicalType.DATETIME),
        Kind.WALL_CLOCK,
        field.in(zone).then((time, context) -> time.toLocalDateTime()));
  }

  static Computation toTimestamp(Operand field, ZoneId zone) {
    field.require("a datetime or a date", Kind.WALL_CLOCK, Kind.DATE);
    return timestamp(field.in(zone));
  }
}
