package dev.isochron.oracle;

import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.Interval;
import dev.isochron.values.Kind;
import dev.isochron.values.Limits;
import dev.isochron.values.UnfitValueException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Checks for the values that Oracle or its driver changes without an error. */
final class OracleLimits {
  private static final Conversion<LocalDate, LocalDate> DAYS =
      Limits.range(Kind.DATE, LocalDate.of(-4711, 1, 1), LocalDate.of(9999, 12, 31));
  private static final LocalDate LAST_JULIAN_DAY = LocalDate.of(1582, 10, 4);
  private static final LocalDate FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15);
  private static final int LEAST_EXPONENT = -130;
  private static final int GREATEST_EXPONENT = 125;
  private static final int MANTISSA_DIGITS = 40;

  /** From Oracle's names to Java's. The first that matches wins. */
  private static final String[][] CHARSETS = {
    {"AL32UTF8", "UTF-8"},
    {"UTF8", "CESU-8"},
    {".*ISO8859P(\\d+)", "ISO-8859-$1"},
    {".*MSWIN(\\d+)", "windows-$1"},
    {"JA16SJIS.*", "Shift_JIS"},
    {"JA16EUC.*", "EUC-JP"},
    {"ZHS16GBK", "GBK"},
    {"ZHT16BIG5", "Big5"},
    {"TH8TISASCII", "TIS-620"}
  };

  private OracleLimits() {}

  /** The driver sends any day, and the server does not check bytes that come in its own format. */
  static LocalDateTime onCalendar(LocalDateTime value, ConversionContext context)
      throws UnfitValueException {
    LocalDate day = DAYS.apply(value.toLocalDate(), context);
    boolean isSkipped = day.isAfter(LAST_JULIAN_DAY) && day.isBefore(FIRST_GREGORIAN_DAY);
    // Before the year 1, Oracle's leap years fall one year apart from ISO's.
    boolean isEarlyLeapDay =
        day.getYear() < 1 && day.getMonthValue() == 2 && day.getDayOfMonth() == 29;
    if (isSkipped || isEarlyLeapDay) {
      throw UnfitValueException.invalid("is on a day that Oracle's calendar lacks");
    }
    return value;
  }

  static ZonedDateTime zonedOnCalendar(ZonedDateTime value, ConversionContext context)
      throws UnfitValueException {
    onCalendar(value.withZoneSameInstant(ZoneOffset.UTC).toLocalDateTime(), context);
    onCalendar(value.toLocalDateTime(), context);
    // A region's offset is not stored, so it may be any.
    return value.getZone() instanceof ZoneOffset
        ? Limits.offsets(-12, 14).apply(value, context)
        : value;
  }

  /** A NUMBER has twenty pairs of digits, counted from the decimal point. */
  static BigDecimal number(BigDecimal value, ConversionContext context) throws UnfitValueException {
    if (value.signum() == 0) {
      return value;
    }
    int exponent = value.precision() - value.scale() - 1;
    if (exponent < LEAST_EXPONENT || exponent > GREATEST_EXPONENT) {
      throw UnfitValueException.invalid("is outside NUMBER's range of 1E-130 to 1E126");
    }
    return Limits.significantDigits(exponent % 2 == 0 ? MANTISSA_DIGITS - 1 : MANTISSA_DIGITS)
        .apply(value, context);
  }

  /** FLOAT is declared in bits, and rounds to the decimal digits that hold them. */
  static Conversion<BigDecimal, BigDecimal> floatDigits(int bits) {
    return Limits.significantDigits((int) Math.ceil(bits * Math.log10(2)));
  }

  /** The digits of an interval's first field. */
  static Conversion<Interval, Interval> leadingDigits(int digits, ToIntFunction<Interval> field) {
    return (value, context) -> {
      if (Math.abs((long) field.applyAsInt(value)) >= Math.pow(10, digits)) {
        throw UnfitValueException.invalid("overflows the interval's " + digits + " leading digits");
      }
      return value;
    };
  }

  /** Only ASCII is safe in a set that Java does not know. */
  static Charset charset(String oracleName) {
    return Stream.of(CHARSETS)
        .filter(names -> oracleName.matches(names[0]))
        .map(names -> oracleName.replaceFirst(names[0], names[1]))
        .filter(Charset::isSupported)
        .map(Charset::forName)
        .findFirst()
        .orElse(StandardCharsets.US_ASCII);
  }
}
