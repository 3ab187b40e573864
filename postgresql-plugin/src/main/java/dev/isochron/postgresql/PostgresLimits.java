package dev.isochron.postgresql;

import dev.isochron.database.table.Column;
import dev.isochron.values.Conversion;
import dev.isochron.values.Interval;
import dev.isochron.values.Limits;
import dev.isochron.values.UnfitValueException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks for the values that PostgreSQL changes without an error, or refuses without a column. */
final class PostgresLimits {
  private static final Pattern LAST_FIELD = Pattern.compile(" (year|month|day|hour|minute)$");
  private static final Pattern PLAIN_AMOUNT = Pattern.compile("\\s*-?\\$?-?[\\d,]*\\.\\d+\\s*");

  private PostgresLimits() {}

  static Conversion<String, String> noZeroByte() {
    return (value, judge) -> {
      if (value.indexOf('\0') >= 0) {
        throw UnfitValueException.invalid("holds a zero byte, which PostgreSQL text cannot");
      }
      return value;
    };
  }

  /** The type "char" keeps the first byte, and prints one above 127 in octal. */
  static Conversion<String, String> oneByte() {
    Pattern octal = Pattern.compile("\\\\[23][0-7][0-7]");
    Conversion<String, String> limit = Limits.utf8Bytes(1);
    return (value, judge) -> octal.matcher(value).matches() ? value : limit.apply(value, judge);
  }

  /** Amounts in another locale's spelling are left to the server. */
  static Conversion<String, String> cents() {
    Conversion<String, String> limit = fractionsInText(2);
    return (value, judge) ->
        PLAIN_AMOUNT.matcher(value).matches() ? limit.apply(value, judge) : value;
  }

  /** For text in which every dot starts a fraction that the server would round. */
  static Conversion<String, String> fractionsInText(int scale) {
    int digits = Math.max(0, scale);
    Pattern excess = Pattern.compile("(\\.\\d{" + digits + "})0*+[1-9]\\d*+");
    return (value, judge) -> {
      Matcher fractions = excess.matcher(value);
      if (!fractions.find()) {
        return value;
      }
      judge.dropDigits("holds a fraction of more than " + digits + " digits");
      return fractions.replaceAll("$1\\0");
    };
  }

  /** INTERVAL DAY and its like drop whatever is below their last field. */
  static Conversion<Interval, Interval> intervalFields(Column column) {
    Matcher declared = LAST_FIELD.matcher(column.declaration());
    if (!declared.find()) {
      Conversion<Duration, Duration> fraction = Limits.elapsedFraction(column.scale());
      return (value, judge) ->
          new Interval(value.months(), value.days(), fraction.apply(value.time(), judge));
    }
    String field = declared.group(1);
    return (value, judge) -> {
      Interval kept = downTo(field, value);
      if (!kept.equals(value)) {
        judge.dropDigits("has parts below the " + field + ", which the type would drop");
      }
      return kept;
    };
  }

  private static Interval downTo(String field, Interval value) {
    int months = value.months();
    Duration time = value.time();
    int sign = time.isNegative() ? -1 : 1;
    switch (field) {
      case "year":
        return new Interval(months - months % 12, 0, Duration.ZERO);
      case "month":
        return new Interval(months, 0, Duration.ZERO);
      case "day":
        return new Interval(months, value.days(), Duration.ZERO);
      case "hour":
        return new Interval(months, value.days(), Duration.ofHours(sign * time.abs().toHours()));
      default:
        return new Interval(
            months, value.days(), Duration.ofMinutes(sign * time.abs().toMinutes()));
    }
  }
}
