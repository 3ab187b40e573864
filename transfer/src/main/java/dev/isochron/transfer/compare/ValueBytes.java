package dev.isochron.transfer.compare;

import dev.isochron.values.Interval;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Arrays;
import javax.annotation.Nullable;

/**
 * Values as bytes that are equal only for equal values, and that sort as values of one type do,
 * whatever either server's collation.
 */
final class ValueBytes {
  private static final byte NULL = 0;
  private static final byte TYPED = 1;
  private static final byte BYTES = 2;
  private static final byte TEXT = 3;

  /** UTF-8 has no form for half of a surrogate pair. */
  private static final byte BROKEN_TEXT = 4;

  private static final byte UNREADABLE_FROM = 5;
  private static final byte UNREADABLE_TO = 6;
  private static final int LONGEST_KEPT_WHOLE = 64;

  private ValueBytes() {}

  /** At most 96 bytes: a long value becomes its start and its SHA-256. */
  static byte[] fingerprint(@Nullable Object value, MessageDigest sha256) {
    byte[] whole = of(value);
    if (whole.length <= LONGEST_KEPT_WHOLE) {
      return whole;
    }
    byte[] digest = sha256.digest(whole);
    return ByteBuffer.allocate(LONGEST_KEPT_WHOLE + digest.length)
        .put(whole, 0, LONGEST_KEPT_WHOLE)
        .put(digest)
        .array();
  }

  static byte[] of(@Nullable Object value) {
    if (value == null) {
      return new byte[] {NULL};
    }
    if (value instanceof String) {
      return ofText((String) value);
    }
    if (value instanceof byte[]) {
      return tagged(BYTES, (byte[]) value);
    }
    if (value instanceof Cell.Unreadable) {
      return new byte[] {value == Cell.Unreadable.IN_FROM ? UNREADABLE_FROM : UNREADABLE_TO};
    }
    return tagged(
        TYPED, value instanceof BigDecimal ? ofNumber((BigDecimal) value) : ofTyped(value));
  }

  /** Undoes {@link #of} for what a {@link Cell} shows. */
  @Nullable
  static Object shown(byte[] bytes) {
    int length = bytes.length - 1;
    switch (bytes[0]) {
      case NULL:
        return null;
      case BYTES:
        return Arrays.copyOfRange(bytes, 1, bytes.length);
      case TEXT:
        return new String(bytes, 1, length, StandardCharsets.UTF_8);
      case BROKEN_TEXT:
        return ByteBuffer.wrap(bytes, 1, length).asCharBuffer().toString();
      default:
        return bytes[0] == UNREADABLE_FROM ? Cell.Unreadable.IN_FROM : Cell.Unreadable.IN_TO;
    }
  }

  private static byte[] ofText(String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    if (new String(utf8, StandardCharsets.UTF_8).equals(text)) {
      return tagged(TEXT, utf8);
    }
    ByteBuffer units = ByteBuffer.allocate(1 + Character.BYTES * text.length()).put(BROKEN_TEXT);
    units.asCharBuffer().put(text);
    return units.array();
  }

  /** The sign, the magnitude, then the digits; all inverted below zero. */
  private static byte[] ofNumber(BigDecimal value) {
    BigDecimal number = value.stripTrailingZeros();
    byte[] digits = number.unscaledValue().abs().toString().getBytes(StandardCharsets.US_ASCII);
    byte[] bytes =
        ByteBuffer.allocate(1 + Integer.BYTES + digits.length + 1)
            .put((byte) (number.signum() + 1))
            .putInt((digits.length - number.scale()) ^ Integer.MIN_VALUE)
            .put(digits)
            .array();
    for (int i = 1; number.signum() < 0 && i < bytes.length; i++) {
      bytes[i] = (byte) ~bytes[i];
    }
    return bytes;
  }

  private static byte[] ofTyped(Object value) {
    if (value instanceof Boolean) {
      return longs((Boolean) value ? 1 : 0);
    }
    if (value instanceof Long) {
      return longs((Long) value);
    }
    if (value instanceof Float || value instanceof Double) {
      // Every NaN has the same bits here, and -0.0 has its own.
      long bits = Double.doubleToLongBits(((Number) value).doubleValue());
      return longs(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
    }
    if (value instanceof Duration) {
      return ofSpan(0, 0, (Duration) value);
    }
    if (value instanceof Interval) {
      Interval span = (Interval) value;
      return ofSpan(span.months(), span.days(), span.time());
    }
    return ofTemporal(value);
  }

  @SuppressWarnings("JavaDurationGetSecondsToToSeconds") // Java 8 has no toSeconds
  private static byte[] ofSpan(long months, long days, Duration time) {
    return longs(months, days, time.getSeconds(), time.getNano());
  }

  private static byte[] ofTemporal(Object value) {
    if (value instanceof LocalDate) {
      return longs(((LocalDate) value).toEpochDay());
    }
    if (value instanceof LocalTime) {
      return longs(((LocalTime) value).toNanoOfDay());
    }
    if (value instanceof OffsetTime) {
      OffsetTime time = (OffsetTime) value;
      return longs(time.toLocalTime().toNanoOfDay(), time.getOffset().getTotalSeconds());
    }
    if (value instanceof LocalDateTime) {
      LocalDateTime clock = (LocalDateTime) value;
      return longs(clock.toLocalDate().toEpochDay(), clock.toLocalTime().toNanoOfDay());
    }
    if (value instanceof Instant) {
      Instant instant = (Instant) value;
      return longs(instant.getEpochSecond(), instant.getNano());
    }
    ZonedDateTime zoned = ZonedDateTime.from((Temporal) value);
    byte[] instant = ofTemporal(zoned.toInstant());
    byte[] zone = zoned.getZone().getId().getBytes(StandardCharsets.UTF_8);
    return ByteBuffer.allocate(instant.length + zone.length).put(instant).put(zone).array();
  }

  private static byte[] longs(long... parts) {
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * parts.length);
    for (long part : parts) {
      bytes.putLong(part ^ Long.MIN_VALUE);
    }
    return bytes.array();
  }

  private static byte[] tagged(byte tag, byte[] bytes) {
    return ByteBuffer.allocate(1 + bytes.length).put(tag).put(bytes).array();
  }

  /** The index of the first byte that differs, or else the shorter length. */
  static int mismatch(byte[] one, byte[] other) {
    int at = 0;
    while (at < one.length && at < other.length && one[at] == other[at]) {
      at++;
    }
    return at;
  }

  /** Orders by unsigned bytes, with a prefix first. */
  static int compare(byte[] one, byte[] other) {
    int at = mismatch(one, other);
    return at < one.length && at < other.length
        ? (one[at] & 0xff) - (other[at] & 0xff)
        : one.length - other.length;
  }
}
