package dev.isochron.records;

import dev.isochron.values.Conversion;
import dev.isochron.values.Kind;
import dev.isochron.values.Limits;
import dev.isochron.values.UnfitValueException;
import io.cdap.cdap.api.data.schema.Schema;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Year;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** The Java types that are single values, and the field type of each. */
@SuppressWarnings("JavaUtilDate") // users' classes have them
final class ValueBindings {
  private static final Schema INT = Schema.of(Schema.Type.INT);
  private static final Schema LONG = Schema.of(Schema.Type.LONG);
  private static final Schema STRING = Schema.of(Schema.Type.STRING);
  private static final Schema DATE = Schema.of(Schema.LogicalType.DATE);
  private static final Schema TIME = Schema.of(Schema.LogicalType.TIME_MICROS);
  private static final Schema TIMESTAMP = Schema.of(Schema.LogicalType.TIMESTAMP_MICROS);
  private static final Map<Class<?>, Function<String, Binding>> BY_CLASS = new HashMap<>();

  static {
    plainValues();
    javaTime();
    legacyTime();
  }

  private ValueBindings() {}

  static Optional<Binding> of(Class<?> type, @Nullable Decimal size, String path) {
    if (type == BigDecimal.class) {
      if (size == null) {
        throw Binding.refusal(path, "is a BigDecimal, which needs @Decimal(precision, scale)");
      }
      Schema decimal = Schema.decimalOf(size.precision(), size.scale());
      return Optional.of(
          new ValueBinding<>(
              path,
              BigDecimal.class,
              decimal,
              Kind.DECIMAL,
              Conversion.identity(),
              Conversion.identity()));
    }
    if (type.isEnum()) {
      return Optional.of(symbols(type, path));
    }
    Class<?> boxed = MethodType.methodType(type).wrap().returnType();
    return Optional.ofNullable(BY_CLASS.get(boxed)).map(binding -> binding.apply(path));
  }

  /** As text, which every sink takes. */
  private static <E> Binding symbols(Class<E> type, String path) {
    Map<String, E> constants = new HashMap<>();
    Stream.of(type.getEnumConstants())
        .forEach(constant -> constants.put(((Enum<?>) constant).name(), constant));
    return new ValueBinding<>(
        path,
        type,
        STRING,
        Kind.TEXT,
        (value, context) -> ((Enum<?>) value).name(),
        (name, context) ->
            Optional.ofNullable(constants.get(name))
                .orElseThrow(
                    () ->
                        UnfitValueException.invalid(
                            "is not a constant of " + type.getSimpleName())));
  }

  private static void plainValues() {
    same(Boolean.class, Schema.of(Schema.Type.BOOLEAN), Kind.BOOLEAN);
    integer(Byte.class, Byte.MIN_VALUE, Byte.MAX_VALUE, Long::byteValue);
    integer(Short.class, Short.MIN_VALUE, Short.MAX_VALUE, Long::shortValue);
    integer(Integer.class, Integer.MIN_VALUE, Integer.MAX_VALUE, Long::intValue);
    same(Long.class, LONG, Kind.INTEGER);
    same(Float.class, Schema.of(Schema.Type.FLOAT), Kind.FLOAT);
    same(Double.class, Schema.of(Schema.Type.DOUBLE), Kind.DOUBLE);
    same(String.class, STRING, Kind.TEXT);
    same(byte[].class, Schema.of(Schema.Type.BYTES), Kind.BYTES);
  }

  private static void javaTime() {
    same(LocalDate.class, DATE, Kind.DATE);
    same(LocalTime.class, TIME, Kind.TIME);
    same(OffsetTime.class, TIME, Kind.OFFSET_TIME);
    same(LocalDateTime.class, Schema.of(Schema.LogicalType.DATETIME), Kind.WALL_CLOCK);
    same(Instant.class, TIMESTAMP, Kind.INSTANT);
    same(OffsetDateTime.class, TIMESTAMP, Kind.OFFSET_INSTANT);
    same(ZonedDateTime.class, TIMESTAMP, Kind.ZONED_INSTANT);
    same(Duration.class, LONG, Kind.ELAPSED);
    add(
        Year.class,
        INT,
        Kind.INTEGER,
        (year, context) -> (long) year.getValue(),
        Limits.range(Kind.INTEGER, (long) Year.MIN_VALUE, (long) Year.MAX_VALUE)
            .then((year, context) -> Year.of(year.intValue())));
  }

  /** JDBC's date and time mean what the JVM's zone shows. The other two are instants. */
  private static void legacyTime() {
    add(
        java.sql.Date.class,
        DATE,
        Kind.DATE,
        (date, context) -> dayOf(date),
        (day, context) -> sqlDate(day));
    add(
        Time.class,
        TIME,
        Kind.TIME,
        (time, context) ->
            time.toLocalTime().plus(Math.floorMod(time.getTime(), 1000L), ChronoUnit.MILLIS),
        Limits.fraction(Kind.TIME, 3)
            .then(
                (time, context) ->
                    new Time(
                        Time.valueOf(time).getTime() + time.get(ChronoField.MILLI_OF_SECOND))));
    Conversion<Instant, Instant> inRange =
        Limits.range(
            Kind.INSTANT,
            Instant.ofEpochMilli(Long.MIN_VALUE).plusSeconds(1),
            Instant.ofEpochMilli(Long.MAX_VALUE));
    add(
        Timestamp.class,
        TIMESTAMP,
        Kind.INSTANT,
        (stamp, context) -> stamp.toInstant(),
        inRange.then((instant, context) -> Timestamp.from(instant)));
    // Two of Date's subclasses refuse toInstant, and the third has more digits than getTime.
    add(
        Date.class,
        TIMESTAMP,
        Kind.INSTANT,
        (date, context) ->
            date instanceof Timestamp ? date.toInstant() : Instant.ofEpochMilli(date.getTime()),
        inRange
            .then(Limits.fraction(Kind.INSTANT, 3))
            .then((instant, context) -> Date.from(instant)));
  }

  /** toLocalDate drops the era. */
  private static LocalDate dayOf(java.sql.Date date) throws UnfitValueException {
    if (date.before(java.sql.Date.valueOf(LocalDate.of(1, 1, 1)))) {
      throw UnfitValueException.invalid("is before the year 1");
    }
    try {
      return date.toLocalDate();
    } catch (DateTimeException e) {
      throw UnfitValueException.invalid("is a leap day of the Julian calendar only");
    }
  }

  private static java.sql.Date sqlDate(LocalDate day) throws UnfitValueException {
    java.sql.Date date = java.sql.Date.valueOf(day);
    if (!date.toLocalDate().equals(day)) {
      throw UnfitValueException.invalid("is a day that java.sql.Date lacks");
    }
    return date;
  }

  private static <J extends Number> void integer(
      Class<J> type, long least, long greatest, Function<Long, J> narrow) {
    add(
        type,
        INT,
        Kind.INTEGER,
        (value, context) -> value.longValue(),
        Limits.range(Kind.INTEGER, least, greatest).then((value, context) -> narrow.apply(value)));
  }

  private static <J> void same(Class<J> type, Schema schema, Kind<J> kind) {
    add(type, schema, kind, Conversion.identity(), Conversion.identity());
  }

  private static <J, K> void add(
      Class<J> type,
      Schema schema,
      Kind<K> kind,
      Conversion<J, K> toKind,
      Conversion<K, J> fromKind) {
    BY_CLASS.put(type, path -> new ValueBinding<>(path, type, schema, kind, toKind, fromKind));
  }
}
