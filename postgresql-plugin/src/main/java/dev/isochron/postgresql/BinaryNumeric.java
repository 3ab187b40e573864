package dev.isochron.postgresql;

import dev.isochron.database.bulk.Payload;
import dev.isochron.values.UnfitValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;

/**
 * A numeric in binary: the count of its digits in base 10,000, the weight of the first, a sign, the
 * scale to show, and those digits.
 */
final class BinaryNumeric {
  private static final int BASE = 10_000;
  private static final int DECIMALS_PER_DIGIT = 4;
  private static final int NEGATIVE = 0x4000;
  private static final int NAN = 0xC000;
  private static final int INFINITY = 0xD000;
  private static final int MOST_SCALE = 0x3FFF;

  /** So many of the server's digits, or of ours, fit a long. */
  private static final int DIGITS_IN_A_LONG = 4;

  private static final int DECIMALS_IN_A_LONG = 18;

  private BinaryNumeric() {}

  /** The server is left to refuse any other, from its text. */
  static boolean holds(BigDecimal value) {
    return value.scale() <= MOST_SCALE && value.precision() - value.scale() <= MOST_SCALE;
  }

  static void write(BigDecimal value, Payload out) {
    int scale = Math.max(0, value.scale());
    int fractionDigits = (scale + DECIMALS_PER_DIGIT - 1) / DECIMALS_PER_DIGIT;
    int[] digits =
        digitsOf(
            value
                .abs()
                .movePointRight(fractionDigits * DECIMALS_PER_DIGIT)
                .setScale(0, RoundingMode.UNNECESSARY));
    out.int16(digits.length)
        .int16(digits.length - fractionDigits - 1)
        .int16(value.signum() < 0 ? NEGATIVE : 0)
        .int16(scale);
    for (int digit : digits) {
      out.int16(digit);
    }
  }

  private static int[] digitsOf(BigDecimal whole) {
    int decimals = whole.precision();
    int[] digits = new int[(decimals + DECIMALS_PER_DIGIT - 1) / DECIMALS_PER_DIGIT];
    if (decimals <= DECIMALS_IN_A_LONG) {
      long rest = whole.longValue();
      for (int i = digits.length - 1; i >= 0; i--, rest /= BASE) {
        digits[i] = (int) (rest % BASE);
      }
      return digits;
    }
    String text = whole.toPlainString();
    for (int i = digits.length - 1, end = decimals; i >= 0; i--, end -= DECIMALS_PER_DIGIT) {
      digits[i] = Integer.parseInt(text.substring(Math.max(0, end - DECIMALS_PER_DIGIT), end));
    }
    return digits;
  }

  static BigDecimal read(ByteBuffer in) throws UnfitValueException {
    int count = Short.toUnsignedInt(in.getShort());
    int weight = in.getShort();
    int sign = Short.toUnsignedInt(in.getShort());
    int scale = in.getShort();
    if (sign > NEGATIVE) {
      throw UnfitValueException.invalid("is not a finite number");
    }
    int storedScale = (count - weight - 1) * DECIMALS_PER_DIGIT;
    BigDecimal size;
    if (count <= DIGITS_IN_A_LONG) {
      long unscaled = 0;
      while (in.hasRemaining()) {
        unscaled = unscaled * BASE + in.getShort();
      }
      size = BigDecimal.valueOf(unscaled, storedScale);
    } else {
      StringBuilder text = new StringBuilder();
      while (in.hasRemaining()) {
        text.append(Integer.toString(BASE + in.getShort()), 1, 1 + DECIMALS_PER_DIGIT);
      }
      size = new BigDecimal(new BigInteger(text.toString()), storedScale);
    }
    return (sign == NEGATIVE ? size.negate() : size).setScale(scale, RoundingMode.UNNECESSARY);
  }

  /** For a value that {@link #read} refuses. */
  static String nativeText(ByteBuffer in) {
    int sign = Short.toUnsignedInt(in.getShort(2 * Short.BYTES));
    return sign == NAN ? "NaN" : sign == INFINITY ? "Infinity" : "-Infinity";
  }
}
