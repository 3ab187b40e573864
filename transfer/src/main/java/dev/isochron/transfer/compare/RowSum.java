package dev.isochron.transfer.compare;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import javax.annotation.Nullable;

/**
 * A count of rows, and the sum of their keyed hashes modulo 2^128. The order of the rows does not
 * change it, and every copy of a row does. One instance serves one thread.
 */
final class RowSum {
  private static final int MOST_LONG_DIGITS = 18;

  /** Starts each value, so that no two rows give the hash the same words. */
  private enum Tag {
    NULL(0),
    LONG(1),
    SHORT_DECIMAL(2),
    DATE(3),
    WALL_CLOCK(4),
    INSTANT(5),
    TEXT(6),
    BOOLEAN(7),
    DOUBLE(8),
    OTHER(9);

    private final int code;

    Tag(int code) {
      this.code = code;
    }
  }

  private final SipHash hash;
  private long rows;
  private long low;
  private long high;

  /** Sums are comparable only under one key. */
  RowSum(long key0, long key1) {
    hash = new SipHash(key0, key1);
  }

  /** Takes the next value of the current row, of a type that {@link ValueBytes} takes. */
  void value(@Nullable Object value) {
    if (value == null) {
      start(Tag.NULL, 0);
    } else if (value instanceof String) {
      text((String) value);
    } else if (value instanceof Long) {
      start(Tag.LONG, 0);
      hash.add((Long) value);
    } else if (value instanceof Boolean) {
      start(Tag.BOOLEAN, (Boolean) value ? 1 : 0);
    } else if (value instanceof Double) {
      start(Tag.DOUBLE, 0);
      hash.add(Double.doubleToLongBits((Double) value));
    } else if (value instanceof BigDecimal) {
      decimal((BigDecimal) value);
    } else if (value instanceof LocalDate) {
      start(Tag.DATE, ((LocalDate) value).toEpochDay());
    } else if (value instanceof LocalDateTime) {
      LocalDateTime clock = (LocalDateTime) value;
      start(Tag.WALL_CLOCK, clock.toLocalDate().toEpochDay());
      hash.add(clock.toLocalTime().toNanoOfDay());
    } else if (value instanceof Instant) {
      Instant instant = (Instant) value;
      start(Tag.INSTANT, instant.getNano());
      hash.add(instant.getEpochSecond());
    } else {
      other(value);
    }
  }

  /** The number must fit 56 bits. */
  private void start(Tag tag, long number) {
    hash.add((number << Byte.SIZE) | tag.code);
  }

  private void text(String text) {
    int length = text.length();
    start(Tag.TEXT, length);
    for (int at = 0; at < length; at += 4) {
      long word = 0;
      for (int i = at; i < Math.min(at + 4, length); i++) {
        word = (word << Character.SIZE) | text.charAt(i);
      }
      hash.add(word);
    }
  }

  /** Without trailing zeros, so that 1.50 is 1.5. */
  private void decimal(BigDecimal value) {
    BigDecimal number = value.precision() > MOST_LONG_DIGITS ? value.stripTrailingZeros() : value;
    if (number.precision() > MOST_LONG_DIGITS) {
      other(number);
      return;
    }
    // BigDecimal's own way of stripping them is several times slower.
    long digits = number.scaleByPowerOfTen(number.scale()).longValue();
    long scale = digits == 0 ? 0 : number.scale();
    for (; digits != 0 && digits % 10 == 0; scale--) {
      digits /= 10;
    }
    start(Tag.SHORT_DECIMAL, scale);
    hash.add(digits);
  }

  private void other(Object value) {
    bytes(ByteBuffer.wrap(ValueBytes.of(value)));
  }

  /** Takes the next value, or a whole undecoded row. */
  void bytes(ByteBuffer bytes) {
    start(Tag.OTHER, bytes.remaining());
    while (bytes.remaining() >= Long.BYTES) {
      hash.add(bytes.getLong());
    }
    long rest = 0;
    while (bytes.hasRemaining()) {
      rest = (rest << Byte.SIZE) | (bytes.get() & 0xff);
    }
    hash.add(rest);
  }

  void endRow() {
    hash.finish();
    rows++;
    low += hash.low;
    high += hash.high + (Long.compareUnsigned(low, hash.low) < 0 ? 1 : 0);
  }

  long rows() {
    return rows;
  }

  boolean matches(RowSum other) {
    return rows == other.rows && low == other.low && high == other.high;
  }
}
