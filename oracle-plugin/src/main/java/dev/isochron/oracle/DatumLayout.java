package dev.isochron.oracle;

import dev.isochron.values.Epochs;
import java.nio.ByteBuffer;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.Objects;

/**
 * The bytes in which Oracle stores a date, a time or an interval. They are decoded here because
 * drivers before 23 convert them only through a calendar and the JVM's zone, or not at all.
 */
final class DatumLayout<T> {
  static final DatumLayout<LocalDateTime> DATE =
      new DatumLayout<>(
          7, (bytes, driver) -> clock(bytes), (clock, bytes, driver) -> putSeconds(clock, bytes));
  static final DatumLayout<LocalDateTime> TIMESTAMP =
      new DatumLayout<>(
          11,
          (bytes, driver) -> clock(bytes),
          (clock, bytes, driver) ->
              putSeconds(clock, bytes).putInt(clock.get(ChronoField.NANO_OF_SECOND)));
  static final DatumLayout<ZonedDateTime> ZONED =
      new DatumLayout<>(13, DatumLayout::zoned, DatumLayout::putZoned);
  static final DatumLayout<Duration> DAY_TO_SECOND =
      new DatumLayout<>(
          11,
          (bytes, driver) -> duration(bytes),
          (length, bytes, driver) -> putDuration(length, bytes));
  static final DatumLayout<Period> YEAR_TO_MONTH =
      new DatumLayout<>(
          5,
          (bytes, driver) -> Period.of(signedInt(bytes), signedByte(bytes), 0),
          (period, bytes, driver) -> putPeriod(period.normalized(), bytes));

  private static final String REGIONS = "oracle.sql.ZONEIDMAP";
  private static final DriverMethod REGION_NAME = new DriverMethod(REGIONS, "getRegion", "int");
  private static final DriverMethod REGION_NUMBER =
      new DriverMethod(REGIONS, "getID", "java.lang.String");

  /** In a zone's two bytes. A region's number follows it, and then two spare bits. */
  private static final int IS_REGION = 0x8000;

  // What is added to each field, so that none is negative.
  private static final int YEAR_BIAS = 100;
  private static final int OFFSET_HOUR_BIAS = 20;
  private static final int BYTE_BIAS = 60;

  private final int length;
  private final Decoder<T> decoder;
  private final Encoder<T> encoder;

  private interface Decoder<T> {
    T read(ByteBuffer bytes, Object driver) throws SQLException;
  }

  private interface Encoder<T> {
    void write(T value, ByteBuffer bytes, Object driver) throws SQLException;
  }

  private DatumLayout(int length, Decoder<T> decoder, Encoder<T> encoder) {
    this.length = length;
    this.decoder = decoder;
    this.encoder = encoder;
  }

  /** Any object of the driver says whose numbers for regions are meant. */
  T decode(ByteBuffer bytes, Object driver) throws SQLException {
    return decoder.read(bytes, driver);
  }

  byte[] encode(T value, Object driver) throws SQLException {
    byte[] bytes = new byte[length];
    encoder.write(value, ByteBuffer.wrap(bytes), driver);
    return bytes;
  }

  /**
   * Oracle has no year 0: its -1 is ISO's 0. A TIMESTAMP with no fraction may end after 7 bytes.
   */
  private static LocalDateTime clock(ByteBuffer bytes) {
    int century = Byte.toUnsignedInt(bytes.get()) - YEAR_BIAS;
    int year = century * 100 + Byte.toUnsignedInt(bytes.get()) - YEAR_BIAS;
    if (year == 0) {
      throw new DateTimeException("Oracle's calendar has no year 0");
    }
    return LocalDateTime.of(
        year < 0 ? year + 1 : year,
        bytes.get(),
        bytes.get(),
        bytes.get() - 1,
        bytes.get() - 1,
        bytes.get() - 1,
        bytes.hasRemaining() ? bytes.getInt() : 0);
  }

  private static ByteBuffer putSeconds(LocalDateTime clock, ByteBuffer bytes) {
    int year = clock.getYear() < 1 ? clock.getYear() - 1 : clock.getYear();
    return put(
        bytes,
        year / 100 + YEAR_BIAS,
        year % 100 + YEAR_BIAS,
        clock.getMonthValue(),
        clock.getDayOfMonth(),
        clock.getHour() + 1,
        clock.getMinute() + 1,
        clock.getSecond() + 1);
  }

  /** A timestamp in UTC, and then its offset or its region. */
  private static ZonedDateTime zoned(ByteBuffer bytes, Object driver) throws SQLException {
    Instant instant = clock(bytes).toInstant(ZoneOffset.UTC);
    int zone = Short.toUnsignedInt(bytes.getShort(bytes.position()));
    if (zone < IS_REGION) {
      return instant.atZone(
          ZoneOffset.ofHoursMinutes(bytes.get() - OFFSET_HOUR_BIAS, signedByte(bytes)));
    }
    Object region = REGION_NAME.call(driver, (zone - IS_REGION) >> 2);
    if (region == null) {
      throw new DateTimeException("The driver does not know the region");
    }
    return instant.atZone(ZoneId.of(region.toString()));
  }

  private static void putZoned(ZonedDateTime value, ByteBuffer bytes, Object driver)
      throws SQLException {
    putSeconds(Epochs.clockInUtc(value.toInstant()), bytes)
        .putInt(value.get(ChronoField.NANO_OF_SECOND));
    ZoneId zone = value.getZone();
    int region =
        zone instanceof ZoneOffset
            ? -1
            : (Integer) Objects.requireNonNull(REGION_NUMBER.call(driver, zone.getId()));
    if (region > 0) {
      bytes.putShort((short) (IS_REGION | region << 2));
    } else if (zone.getRules().isFixedOffset()) {
      int minutes = value.getOffset().getTotalSeconds() / 60;
      put(bytes, minutes / 60 + OFFSET_HOUR_BIAS, minutes % 60 + BYTE_BIAS);
    } else {
      throw new SQLDataException("The driver does not know the region " + zone, "22009");
    }
  }

  private static Duration duration(ByteBuffer bytes) {
    return Duration.ofDays(signedInt(bytes))
        .plusHours(signedByte(bytes))
        .plusMinutes(signedByte(bytes))
        .plusSeconds(signedByte(bytes))
        .plusNanos(signedInt(bytes));
  }

  /** Every field has the sign of the whole. */
  private static void putDuration(Duration length, ByteBuffer bytes) {
    int sign = length.isNegative() ? -1 : 1;
    Duration size = length.abs();
    LocalTime rest = LocalTime.MIDNIGHT.plus(size);
    bytes.putInt(sign * Math.toIntExact(size.toDays()) + Integer.MIN_VALUE);
    put(
        bytes,
        sign * rest.getHour() + BYTE_BIAS,
        sign * rest.getMinute() + BYTE_BIAS,
        sign * rest.getSecond() + BYTE_BIAS);
    bytes.putInt(sign * rest.getNano() + Integer.MIN_VALUE);
  }

  private static void putPeriod(Period period, ByteBuffer bytes) {
    put(bytes.putInt(period.getYears() + Integer.MIN_VALUE), period.getMonths() + BYTE_BIAS);
  }

  private static int signedInt(ByteBuffer bytes) {
    return bytes.getInt() - Integer.MIN_VALUE;
  }

  private static int signedByte(ByteBuffer bytes) {
    return bytes.get() - BYTE_BIAS;
  }

  private static ByteBuffer put(ByteBuffer bytes, int... fields) {
    for (int field : fields) {
      bytes.put((byte) field);
    }
    return bytes;
  }
}
