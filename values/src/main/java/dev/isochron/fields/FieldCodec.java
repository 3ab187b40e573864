package dev.isochron.fields;

import dev.isochron.values.Clocks;
import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.DataType;
import dev.isochron.values.Epochs;
import dev.isochron.values.Kind;
import dev.isochron.values.Limits;
import dev.isochron.values.Numbers;
import dev.isochron.values.TimeText;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.schema.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Optional;
import javax.annotation.Nullable;

/** How a record stores the values of one of CDAP's simple field types. */
public final class FieldCodec<T> {
  private static final long NANOS_PER_DAY = 86_400_000_000_000L;

  private static final int MILLISECONDS = 3;
  private static final int MICROSECONDS = 6;

  private final DataType type;
  private final Kind<T> kind;
  private final Conversion<Object, T> load;
  private final Conversion<T, ?> store;

  private FieldCodec(
      Schema schema, Kind<T> kind, Conversion<Object, T> load, Conversion<T, ?> store) {
    this.type = typeOf(schema, kind);
    this.kind = kind;
    this.load = load;
    this.store = store;
  }

  private static DataType typeOf(Schema schema, Kind<?> kind) {
    if (kind == Kind.DECIMAL) {
      return DataType.decimal(
          Math.max(schema.getPrecision(), schema.getScale()), schema.getScale());
    }
    if (kind == Kind.INTEGER) {
      return DataType.of(kind, schema.getType() == Schema.Type.INT ? Integer.SIZE : Long.SIZE);
    }
    boolean inMillis =
        schema.getLogicalType() == Schema.LogicalType.TIME_MILLIS
            || schema.getLogicalType() == Schema.LogicalType.TIMESTAMP_MILLIS;
    return kind.hasSeconds()
        ? DataType.of(kind, inMillis ? MILLISECONDS : MICROSECONDS)
        : DataType.of(kind);
  }

  public DataType type() {
    return type;
  }

  /** What a record stores, as a value of the kind. */
  public T decode(Object stored, ConversionContext context) throws UnfitValueException {
    return load.apply(stored, context);
  }

  /** Empty for records, arrays, maps, unions and the null type. */
  public static Optional<FieldCodec<?>> of(Schema field) {
    Schema schema = field.isNullable() ? field.getNonNullable() : field;
    return Optional.ofNullable(schema.getLogicalType() == null ? simple(schema) : logical(schema));
  }

  /** The field's type as Studio names it. */
  public static String nameOf(Schema field) {
    // CDAP lowers the case in the JVM's locale, which in Turkish drops the dot.
    return (field.isNullable() ? field.getNonNullable() : field).getDisplayName().replace('ı', 'i');
  }

  /** A record's value as a person would write it: a date, not its number of days. */
  public String describe(Object value) {
    try {
      return kind.format(load.apply(value, new ConversionContext(ValueRules.DEFAULT)));
    } catch (UnfitValueException e) {
      return value.toString();
    }
  }

  public boolean isText() {
    return kind.equals(Kind.TEXT);
  }

  /** The value as its type stores it. Other stages leave any number or buffer in a field. */
  public Object normalize(Object value, ConversionContext context) throws UnfitValueException {
    return store.apply(load.apply(value, context), context);
  }

  /** To another field's values; empty if this field could never be read as that one. */
  public Optional<Conversion<Object, Object>> into(FieldCodec<?> other) {
    return other.from(kind).map(load::then);
  }

  public Kind<T> kind() {
    return kind;
  }

  /** From a column's values; empty if none could ever be read into this field. */
  public <C> Optional<Conversion<C, Object>> from(Kind<C> column) {
    return type.conversionFrom(column).map(conversion -> conversion.then(uncheckedStore()));
  }

  /** To a column's values; empty if this field could never be written there. */
  public <C> Optional<Conversion<Object, C>> to(Kind<C> column) {
    return type.conversionTo(column).map(load::then);
  }

  @SuppressWarnings("unchecked") // it follows a conversion to this kind
  private Conversion<Object, Object> uncheckedStore() {
    return (Conversion<Object, Object>) store;
  }

  @Nullable
  private static FieldCodec<?> simple(Schema schema) {
    switch (schema.getType()) {
      case BOOLEAN:
        return plain(schema, Kind.BOOLEAN, (value, context) -> as(Boolean.class, value));
      case INT:
        return new FieldCodec<>(
            schema, Kind.INTEGER, FieldCodec::integer, (value, context) -> toInt(value));
      case LONG:
        return plain(schema, Kind.INTEGER, FieldCodec::integer);
      case FLOAT:
        return plain(schema, Kind.FLOAT, FieldCodec::toFloat);
      case DOUBLE:
        return plain(schema, Kind.DOUBLE, FieldCodec::toDouble);
      case STRING:
        return plain(
            schema, Kind.TEXT, (value, context) -> as(CharSequence.class, value).toString());
      case ENUM:
        return new FieldCodec<>(
            schema,
            Kind.TEXT,
            (value, context) -> value.toString(),
            (value, context) -> symbol(schema, value));
      case BYTES:
        return plain(schema, Kind.BYTES, (value, context) -> bytes(value));
      default:
        return null;
    }
  }

  @Nullable
  private static FieldCodec<?> logical(Schema schema) {
    switch (schema.getLogicalType()) {
      case DATE:
        return new FieldCodec<>(
            schema,
            Kind.DATE,
            (value, context) -> LocalDate.ofEpochDay(toInt(integer(value, context))),
            (value, context) -> toInt(value.toEpochDay()));
      case TIME_MILLIS:
        return new FieldCodec<>(
            schema,
            Kind.TIME,
            (value, context) -> timeOfDay(integer(value, context), 1_000_000),
            Limits.fraction(Kind.TIME, 3)
                .then((value, context) -> (int) (value.toNanoOfDay() / 1_000_000)));
      case TIME_MICROS:
        return new FieldCodec<>(
            schema,
            Kind.TIME,
            (value, context) -> timeOfDay(integer(value, context), 1_000),
            FieldCodec.<LocalTime>wholeMicros()
                .then((value, context) -> value.toNanoOfDay() / 1_000));
      case TIMESTAMP_MILLIS:
        return timestamp(schema, Epochs.MILLIS_PER_SECOND, Limits.fraction(Kind.INSTANT, 3));
      case TIMESTAMP_MICROS:
        return timestamp(schema, Epochs.MICROS_PER_SECOND, wholeMicros());
      case DATETIME:
        return new FieldCodec<>(
            schema,
            Kind.WALL_CLOCK,
            (value, context) -> datetime(value),
            (value, context) -> Kind.WALL_CLOCK.format(value));
      case DECIMAL:
        return new FieldCodec<>(
            schema,
            Kind.DECIMAL,
            (value, context) -> decimal(value, schema.getScale()),
            Limits.decimal(schema.getPrecision(), schema.getScale())
                .then((value, context) -> value.unscaledValue().toByteArray()));
      default:
        return null;
    }
  }

  private static <T> FieldCodec<T> plain(Schema schema, Kind<T> kind, Conversion<Object, T> load) {
    return new FieldCodec<>(schema, kind, load, Conversion.identity());
  }

  private static FieldCodec<Instant> timestamp(
      Schema schema, long unitsPerSecond, Conversion<Instant, Instant> precision) {
    return new FieldCodec<>(
        schema,
        Kind.INSTANT,
        (value, context) -> Epochs.toInstant(integer(value, context), unitsPerSecond),
        precision.then(
            (value, context) -> {
              try {
                return Epochs.toUnits(value, unitsPerSecond);
              } catch (ArithmeticException e) {
                throw UnfitValueException.invalid("overflows a 64-bit timestamp");
              }
            }));
  }

  /** Only checks: the division that follows drops the digits. */
  private static <T> Conversion<T, T> wholeMicros() {
    return (value, context) -> {
      if (Clocks.nanoOf(value) % 1_000 != 0) {
        context.dropDigitsBelowMicrosecond();
      }
      return value;
    };
  }

  private static LocalTime timeOfDay(long units, long nanosPerUnit) throws UnfitValueException {
    if (units < 0 || units >= NANOS_PER_DAY / nanosPerUnit) {
      throw UnfitValueException.invalid("is not a time of day");
    }
    return LocalTime.ofNanoOfDay(units * nanosPerUnit);
  }

  private static LocalDateTime datetime(Object value) throws UnfitValueException {
    Temporal parsed = TimeText.parseDateTime(value.toString());
    if (!(parsed instanceof LocalDateTime)) {
      throw UnfitValueException.invalid("has an offset, which a datetime cannot have");
    }
    return (LocalDateTime) parsed;
  }

  private static Integer toInt(long value) throws UnfitValueException {
    if (value != (int) value) {
      throw UnfitValueException.invalid("overflows the 32 bits of the field");
    }
    return (int) value;
  }

  // Records are not checked against their schema, so other stages leave any Number in a field.

  private static Long integer(Object value, ConversionContext context) throws UnfitValueException {
    if (value instanceof Long) {
      return (Long) value;
    }
    if (value instanceof Integer) {
      return ((Integer) value).longValue();
    }
    return Numbers.toInteger(Numbers.parseDecimal(as(Number.class, value).toString()), context);
  }

  private static Float toFloat(Object value, ConversionContext context) throws UnfitValueException {
    return value instanceof Float
        ? (Float) value
        : Numbers.parseFloat(as(Number.class, value).toString(), context);
  }

  private static Double toDouble(Object value, ConversionContext context)
      throws UnfitValueException {
    if (value instanceof Double) {
      return (Double) value;
    }
    if (value instanceof Float) {
      return ((Float) value).doubleValue();
    }
    return Numbers.parseDouble(as(Number.class, value).toString(), context);
  }

  private static BigDecimal decimal(Object value, int scale) throws UnfitValueException {
    if (value instanceof BigDecimal) {
      return (BigDecimal) value;
    }
    byte[] unscaled = bytes(value);
    if (unscaled.length == 0) {
      throw UnfitValueException.invalid("has no bytes, so it is not a decimal");
    }
    return new BigDecimal(new BigInteger(unscaled), scale);
  }

  private static byte[] bytes(Object value) throws UnfitValueException {
    if (!(value instanceof ByteBuffer)) {
      return as(byte[].class, value);
    }
    ByteBuffer buffer = ((ByteBuffer) value).duplicate();
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }

  private static String symbol(Schema schema, String value) throws UnfitValueException {
    if (schema.getEnumIndex(value) < 0) {
      throw UnfitValueException.invalid("is not a symbol of the field's enum");
    }
    return value;
  }

  private static <T> T as(Class<T> type, Object value) throws UnfitValueException {
    if (!type.isInstance(value)) {
      throw UnfitValueException.invalid(
          "is a " + value.getClass().getSimpleName() + ", which its field's type does not allow");
    }
    return type.cast(value);
  }
}
