package dev.isochron.values;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;

/** Checks of a value against a type's range and precision, made before anything can round it. */
public final class Limits {
  private Limits() {}

  public static <T extends Comparable<? super T>> Conversion<T, T> range(
      Kind<T> kind, T least, T greatest) {
    return (value, context) -> {
      if (value.compareTo(least) < 0 || value.compareTo(greatest) > 0) {
        throw UnfitValueException.invalid(
            "is outside the range " + kind.format(least) + " to " + kind.format(greatest));
      }
      return value;
    };
  }

  /** Gives the value exactly this scale, which may be negative or exceed the precision. */
  public static Conversion<BigDecimal, BigDecimal> decimal(int precision, int scale) {
    return (value, context) -> {
      if (value.signum() != 0 && value.precision() - value.scale() > precision - scale) {
        throw UnfitValueException.invalid(
            "overflows a decimal of precision " + precision + " and scale " + scale);
      }
      BigDecimal scaled = value.setScale(scale, RoundingMode.DOWN);
      if (value.scale() > scale && scaled.compareTo(value) != 0) {
        context.dropDigits("has digits beyond the scale of " + scale);
      }
      return scaled;
    };
  }

  /** For a decimal whose point floats. */
  public static Conversion<BigDecimal, BigDecimal> significantDigits(int digits) {
    MathContext rounding = new MathContext(digits, RoundingMode.DOWN);
    return (value, context) -> {
      BigDecimal kept = value.round(rounding);
      if (kept.compareTo(value) != 0) {
        context.dropDigits("has more than " + digits + " significant digits");
      }
      return kept;
    };
  }

  public static <T extends Number> Conversion<T, T> finite() {
    return (value, context) -> {
      if (!Double.isFinite(value.doubleValue())) {
        throw UnfitValueException.invalid("is not a finite number");
      }
      return value;
    };
  }

  /** For a floating-point type that has one zero. */
  public static <T extends Number> Conversion<T, T> unsignedZero(T zero) {
    return (value, context) -> {
      if (Double.compare(value.doubleValue(), -0.0) != 0) {
        return value;
      }
      context.dropDigits("has a sign, which the type drops from a zero");
      return zero;
    };
  }

  /**
   * For a type whose offsets are whole minutes in a range. Truncating keeps the instant, in UTC.
   */
  public static Conversion<ZonedDateTime, ZonedDateTime> offsets(int leastHours, int mostHours) {
    return (value, context) -> {
      int seconds = value.getOffset().getTotalSeconds();
      if (seconds % 60 == 0 && seconds >= leastHours * 3600 && seconds <= mostHours * 3600) {
        return value;
      }
      context.dropDigits("has an offset that the type cannot keep");
      return value.withZoneSameInstant(ZoneOffset.UTC);
    };
  }

  /** Makes days of whole 24 hours, with the sign of the rest. */
  public static Conversion<Interval, Interval> dayToSecond() {
    return (value, context) -> {
      Duration length = value.toDuration();
      if (length.abs().toDays() > Integer.MAX_VALUE) {
        throw UnfitValueException.invalid("overflows an interval");
      }
      return Interval.ofDaysAndTime(length);
    };
  }

  public static Conversion<Interval, Interval> yearToMonth() {
    return (value, context) -> {
      if (value.days() != 0 || !value.time().isZero()) {
        context.dropDigits("has parts below the month, which the type would drop");
      }
      return new Interval(value.months(), 0, Duration.ZERO);
    };
  }

  /** Keeps this many digits of a second in an interval. */
  public static Conversion<Interval, Interval> intervalFraction(int digits) {
    Conversion<Duration, Duration> fraction = elapsedFraction(digits);
    return (value, context) ->
        new Interval(value.months(), value.days(), fraction.apply(value.time(), context));
  }

  /** Keeps this many digits of a second in any time, wall clock or instant. */
  public static <T> Conversion<T, T> fraction(Kind<T> kind, int digits) {
    int step = Epochs.nanosPerStep(digits);
    String reason = fractionLoss(digits);
    return (value, context) -> {
      int excess = Clocks.nanoOf(value) % step;
      if (excess == 0) {
        return value;
      }
      context.dropNanos(excess, reason);
      return kind.cast(((Temporal) value).minus(excess, ChronoUnit.NANOS));
    };
  }

  /** Keeps this many digits of a second. A span is an amount, so it shrinks towards zero. */
  public static Conversion<Duration, Duration> elapsedFraction(int digits) {
    int step = Epochs.nanosPerStep(digits);
    String reason = fractionLoss(digits);
    return (value, context) -> {
      long excess = value.abs().get(ChronoUnit.NANOS) % step;
      if (excess == 0) {
        return value;
      }
      context.dropNanos(excess, reason);
      return value.isNegative() ? value.plusNanos(excess) : value.minusNanos(excess);
    };
  }

  private static String fractionLoss(int digits) {
    return digits == 0
        ? "has a fraction of a second, which the type would drop"
        : "has more than the " + digits + " digits of a second that the type keeps";
  }

  /** Refuses half of a surrogate pair, which drivers send as a question mark. */
  public static Conversion<String, String> unicode() {
    return (value, context) -> {
      int position = 0;
      while (position < value.length()) {
        int point = value.codePointAt(position);
        if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
          throw UnfitValueException.invalid("holds half of a surrogate pair, which is not Unicode");
        }
        position += Character.charCount(point);
      }
      return value;
    };
  }

  /** Servers cut trailing spaces to fit, without an error. */
  public static Conversion<String, String> characters(long most) {
    return (value, context) -> {
      if (value.length() > most && value.codePointCount(0, value.length()) > most) {
        throw UnfitValueException.invalid("is longer than " + most + " characters");
      }
      return value;
    };
  }

  public static Conversion<String, String> utf8Bytes(long most) {
    return (value, context) -> {
      if (value.length() * 3L > most && value.getBytes(StandardCharsets.UTF_8).length > most) {
        throw UnfitValueException.invalid("is longer than " + most + " bytes");
      }
      return value;
    };
  }

  /** For a column that counts a character outside the basic plane as two. */
  public static Conversion<String, String> utf16Units(long most) {
    return (value, context) -> {
      if (value.length() > most) {
        throw UnfitValueException.invalid("is longer than " + most + " UTF-16 units");
      }
      return value;
    };
  }

  /**
   * Servers store a question mark or a look-alike for a character that their set lacks. Zero bytes
   * is no limit.
   */
  public static Conversion<String, String> encodable(Charset charset, long mostBytes) {
    return (value, context) -> {
      byte[] bytes = value.getBytes(charset);
      if (!new String(bytes, charset).equals(value)) {
        throw UnfitValueException.invalid("has a character that " + charset + " lacks");
      }
      if (mostBytes > 0 && bytes.length > mostBytes) {
        throw UnfitValueException.invalid("is longer than " + mostBytes + " bytes");
      }
      return value;
    };
  }

  /** A fixed-length column has a least length too: the server would pad with zero bytes. */
  public static Conversion<byte[], byte[]> bytes(long least, long most) {
    return (value, context) -> {
      if (value.length > most) {
        throw UnfitValueException.invalid("is longer than " + most + " bytes");
      }
      if (value.length < least) {
        throw UnfitValueException.invalid("would be padded to " + least + " bytes");
      }
      return value;
    };
  }
}
