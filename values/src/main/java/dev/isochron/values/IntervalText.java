package dev.isochron.values;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Intervals as text. It writes ISO 8601, and also reads words: {@code 1 day 02:30:00}. */
final class IntervalText {
  private static final String WHOLE = "([+-]?\\d{1,18})";
  private static final String SECONDS = "([+-]?\\d{1,18}(?:\\.\\d{1,9})?)";

  // Both forms have the groups sign, years, months, weeks, days, hours, minutes, seconds, clock.
  private static final Pattern ISO =
      Pattern.compile(
          String.format(
              "([+-]?)P(?=.)(?:%1$sY)?(?:%1$sM)?(?:%1$sW)?(?:%1$sD)?"
                  + "(?:T(?=.)(?:%1$sH)?(?:%1$sM)?(?:%2$sS)?)?()",
              WHOLE, SECONDS),
          Pattern.CASE_INSENSITIVE);
  private static final Pattern WORDS =
      Pattern.compile(
          String.format(
              "(?=.)()(?:%1$s years? ?)?(?:%1$s mon(?:th)?s? ?)?(?:%1$s weeks? ?)?"
                  + "(?:%1$s days? ?)?(?:%1$s hours? ?)?(?:%1$s min(?:ute)?s? ?)?"
                  + "(?:%2$s sec(?:ond)?s? ?)?((?:[+-]?\\d+:[\\d:.]+)?)",
              WHOLE, SECONDS),
          Pattern.CASE_INSENSITIVE);

  private IntervalText() {}

  /** Each part carries its own sign, since months, days and time can differ in it. */
  static String format(Interval interval) {
    Duration time = interval.time();
    StringBuilder text = new StringBuilder("P");
    append(text, interval.months() / 12, 'Y');
    append(text, interval.months() % 12, 'M');
    append(text, interval.days(), 'D');
    if (time.isZero()) {
      return text.length() == 1 ? "PT0S" : text.toString();
    }
    int sign = time.isNegative() ? -1 : 1;
    Duration size = time.abs();
    text.append('T');
    append(text, sign * size.toHours(), 'H');
    append(text, sign * (size.toMinutes() % 60), 'M');
    long nanos = size.minusMinutes(size.toMinutes()).toNanos();
    if (nanos != 0) {
      text.append(BigDecimal.valueOf(sign * nanos, 9).stripTrailingZeros().toPlainString());
      text.append('S');
    }
    return text.toString();
  }

  private static void append(StringBuilder text, long amount, char unit) {
    if (amount != 0) {
      text.append(amount).append(unit);
    }
  }

  static Interval parse(String text) throws UnfitValueException {
    Matcher parts = ISO.matcher(text.trim());
    if (!parts.matches() && !parts.usePattern(WORDS).reset().matches()) {
      throw UnfitValueException.invalid("is not an interval in ISO 8601 form, such as P1DT2H");
    }
    try {
      int sign = parts.group(1).equals("-") ? -1 : 1;
      long months = Math.addExact(Math.multiplyExact(whole(parts, 2), 12L), whole(parts, 3));
      long days = Math.addExact(Math.multiplyExact(whole(parts, 4), 7L), whole(parts, 5));
      Duration time = Duration.ofHours(whole(parts, 6)).plusMinutes(whole(parts, 7));
      if (parts.group(8) != null) {
        BigDecimal[] seconds = new BigDecimal(parts.group(8)).divideAndRemainder(BigDecimal.ONE);
        time =
            time.plusSeconds(seconds[0].longValue())
                .plusNanos(seconds[1].movePointRight(9).longValue());
      }
      if (!parts.group(9).isEmpty()) {
        time = time.plus(TimeText.parseElapsed(parts.group(9)));
      }
      return new Interval(
          Math.toIntExact(sign * months), Math.toIntExact(sign * days), time.multipliedBy(sign));
    } catch (ArithmeticException e) {
      throw UnfitValueException.invalid("overflows an interval");
    }
  }

  private static long whole(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Long.parseLong(parts.group(group));
  }
}
