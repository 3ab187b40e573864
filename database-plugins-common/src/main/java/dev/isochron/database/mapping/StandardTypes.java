package dev.isochron.database.mapping;

import dev.isochron.database.table.Column;
import dev.isochron.values.Kind;
import dev.isochron.values.Limits;
import dev.isochron.values.ValueRules;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.Optional;
import javax.annotation.Nullable;

/**
 * The mappings of standard SQL through JDBC 4.2, and the type table of {@link Types}. A vendor's
 * table starts from these factories and changes what its driver or server needs.
 */
public final class StandardTypes {
  private static final int NANOSECONDS = 9;

  /** Drivers report "no precision" as zero or as a huge number. */
  private static final int MAX_DECLARED_PRECISION = 1000;

  private StandardTypes() {}

  /** The mapping for a column's {@link Types} code. */
  public static Optional<ColumnMapping<?>> map(Column column) {
    return Optional.ofNullable(byJdbcType(column));
  }

  @Nullable
  private static ColumnMapping<?> byJdbcType(Column column) {
    boolean unsigned = column.typeName().contains("unsigned");
    switch (column.jdbcType()) {
      case Types.BOOLEAN:
        return bool();
      case Types.BIT:
        return column.length() <= 1 ? bool() : null;
      case Types.TINYINT:
        // Some databases' TINYINT is unsigned without saying so; the server has the last word.
        return integer(Byte.MIN_VALUE, 255);
      case Types.SMALLINT:
        return integer(16, unsigned);
      case Types.INTEGER:
        return integer(32, unsigned);
      case Types.BIGINT:
        return unsigned ? unsignedBigint() : integer(64, false);
      case Types.REAL:
        return real();
      case Types.FLOAT:
        // JDBC's FLOAT is a double, but a FLOAT(20) may be stored as REAL.
        return column.typeName().equals("real") ? real() : doublePrecision();
      case Types.DOUBLE:
        return doublePrecision();
      case Types.NUMERIC:
      case Types.DECIMAL:
        return decimal(column.precision(), column.scale());
      case Types.CHAR:
      case Types.VARCHAR:
      case Types.LONGVARCHAR:
      case Types.CLOB:
        return text(column.length());
      case Types.NCHAR:
      case Types.NVARCHAR:
      case Types.LONGNVARCHAR:
      case Types.NCLOB:
        return text(column.length()).boundBy(PreparedStatement::setNString);
      case Types.SQLXML:
      case Types.ROWID:
      case Types.DATALINK:
      case Types.NULL:
        return typedText();
      case Types.BINARY:
        return binary(column.length(), true);
      case Types.VARBINARY:
      case Types.LONGVARBINARY:
      case Types.BLOB:
        return binary(column.length(), false);
      case Types.DATE:
        return date();
      case Types.TIME:
        return time(column.scale());
      case Types.TIME_WITH_TIMEZONE:
        return offsetTime(column.scale());
      case Types.TIMESTAMP:
        return wallClock(column.scale()).canBeInvalid(rules -> !isDatetime(rules));
      case Types.TIMESTAMP_WITH_TIMEZONE:
        return offsetInstant(column.scale());
      default:
        return null;
    }
  }

  public static ColumnMapping<Boolean> bool() {
    return ColumnMapping.of(
        Kind.BOOLEAN, Getter.primitive(ResultSet::getBoolean), PreparedStatement::setBoolean);
  }

  /** Up to 64 bits signed, or 32 unsigned. */
  public static ColumnMapping<Long> integer(int bits, boolean unsigned) {
    return unsigned
        ? integer(0L, (1L << bits) - 1)
        : integer(-1L << (bits - 1), ~(-1L << (bits - 1)));
  }

  public static ColumnMapping<Long> integer(long least, long greatest) {
    return ColumnMapping.of(
            Kind.INTEGER, Getter.primitive(ResultSet::getLong), PreparedStatement::setLong)
        .sized(Long.SIZE + 1 - Long.numberOfLeadingZeros(greatest))
        .limitedBy(Limits.range(Kind.INTEGER, least, greatest));
  }

  public static ColumnMapping<BigDecimal> unsignedBigint() {
    BigDecimal greatest = new BigDecimal(Long.toUnsignedString(-1));
    return decimal(20, 0).limitedBy(Limits.range(Kind.DECIMAL, BigDecimal.ZERO, greatest));
  }

  /** A precision of zero is no limit. */
  public static ColumnMapping<BigDecimal> decimal(int precision, int scale) {
    ColumnMapping<BigDecimal> mapping =
        ColumnMapping.of(Kind.DECIMAL, ResultSet::getBigDecimal, PreparedStatement::setBigDecimal);
    if (precision > 0 && precision <= MAX_DECLARED_PRECISION) {
      mapping =
          scale < 0
              ? mapping.sized(precision - scale, 0)
              : mapping.sized(Math.max(precision, scale), scale);
    }
    return precision > 0 ? mapping.limitedBy(Limits.decimal(precision, scale)) : mapping;
  }

  public static ColumnMapping<Float> real() {
    return ColumnMapping.of(
        Kind.FLOAT, Getter.primitive(ResultSet::getFloat), PreparedStatement::setFloat);
  }

  public static ColumnMapping<Double> doublePrecision() {
    return ColumnMapping.of(
        Kind.DOUBLE, Getter.primitive(ResultSet::getDouble), PreparedStatement::setDouble);
  }

  /** A length of zero is no limit. */
  public static ColumnMapping<String> text(long length) {
    ColumnMapping<String> mapping = string(Kind.TEXT);
    return length > 0 ? mapping.limitedBy(Limits.characters(length)) : mapping;
  }

  /** A type that the server prints and parses. */
  public static ColumnMapping<String> typedText() {
    return string(Kind.TYPED_TEXT);
  }

  private static ColumnMapping<String> string(Kind<String> kind) {
    return ColumnMapping.of(kind, ResultSet::getString, PreparedStatement::setString)
        .limitedBy(Limits.unicode());
  }

  /** A length of zero is no limit. */
  public static ColumnMapping<byte[]> binary(long length, boolean fixed) {
    ColumnMapping<byte[]> mapping =
        ColumnMapping.of(Kind.BYTES, ResultSet::getBytes, PreparedStatement::setBytes);

    return length > 0 ? mapping.limitedBy(Limits.bytes(fixed ? length : 0, length)) : mapping;
  }

  public static ColumnMapping<LocalDate> date() {
    return javaTime(Kind.DATE, LocalDate.class);
  }

  public static ColumnMapping<LocalTime> time(int digits) {
    return keeping(digits, javaTime(Kind.TIME, LocalTime.class));
  }

  public static ColumnMapping<OffsetTime> offsetTime(int digits) {
    return keeping(digits, javaTime(Kind.OFFSET_TIME, OffsetTime.class));
  }

  /** A date and time with no zone. */
  public static ColumnMapping<LocalDateTime> wallClock(int digits) {
    return keeping(digits, javaTime(Kind.WALL_CLOCK, LocalDateTime.class));
  }

  /** An instant whose offset the database keeps. */
  private static ColumnMapping<OffsetDateTime> offsetInstant(int digits) {
    return keeping(digits, javaTime(Kind.OFFSET_INSTANT, OffsetDateTime.class));
  }

  /** An instant whose offset or region the database keeps. */
  public static ColumnMapping<ZonedDateTime> zonedInstant(
      int digits, Getter<ZonedDateTime> getter, Binder<ZonedDateTime> binder) {
    return keeping(digits, ColumnMapping.of(Kind.ZONED_INSTANT, getter, binder));
  }

  /** An instant with no offset. JDBC has no standard way to read or bind one. */
  public static ColumnMapping<Instant> instant(
      int digits, Getter<Instant> getter, Binder<Instant> binder) {
    return keeping(digits, ColumnMapping.of(Kind.INSTANT, getter, binder));
  }

  /** Declares the digits of a second, and refuses values that have more. */
  private static <T> ColumnMapping<T> keeping(int digits, ColumnMapping<T> mapping) {
    return mapping
        .sized(Math.max(0, Math.min(digits, NANOSECONDS)))
        .limitedBy(Limits.fraction(mapping.kind(), digits));
  }

  private static boolean isDatetime(ValueRules rules) {
    return rules.wallClockType() == ValueRules.WallClockType.DATETIME;
  }

  private static <T> ColumnMapping<T> javaTime(Kind<T> kind, Class<T> type) {
    return ColumnMapping.of(kind, Getter.object(type), PreparedStatement::setObject);
  }
}
