package dev.isochron.values;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/**
 * Reads dates and times as people and programs spell them, in English. It never chooses between two
 * readings by itself.
 */
public final class DateSpellings {
  private static final int LONGEST = 120;
  private static final Pattern SPACES = Pattern.compile("[\\s\\u00a0\\u2009\\u202f]+");

  private static final String WEEKDAY =
      "(?:(?<weekday>(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\\.?,? )?";
  private static final String YEAR = "(?<year>\\d{4})";
  private static final String MONTH_NAME = "(?<month>[a-z]{3,9})\\.?";
  private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
  private static final String FRACTION = "(?:[.,](?<fraction>\\d+))?";
  private static final String CLOCK =
      "(?<hour>\\d\\d?)(?::(?<minute>\\d\\d)(?::(?<second>\\d\\d)"
          + FRACTION
          + ")?|(?= ?[ap]\\.?m\\b))"
          + "(?: ?(?<half>[ap])\\.?m\\b\\.?)?";
  private static final String ZONE =
      "(?: ?(?:(?:utc|gmt)?(?<offset>[+-]\\d\\d?(?::?\\d\\d)?)(?: ?\\([a-z ]+\\))?"
          + "|(?<zone>[a-z][\\w/+-]*)))?";
  private static final String TIME = "(?:(?:,? (?:at )?|[t:])" + CLOCK + ZONE + ")?";

  /** Which of its two first numbers is the day, only their sizes or a weekday can tell. */
  private static final Pattern EITHER_WAY =
      spelling("(?<day>\\d\\d?)(?<mark>[-/.])(?<month>\\d\\d?)\\k<mark>" + YEAR + TIME);

  private static final List<Pattern> SPELLINGS =
      Arrays.asList(
          EITHER_WAY,
          spelling(YEAR + "(?<mark>[-/.])(?<month>\\d\\d?)\\k<mark>(?<day>\\d\\d?)" + TIME),
          spelling(YEAR + "[-/ ]" + MONTH_NAME + "[-/ ]" + DAY + TIME),
          spelling(DAY + "(?:[-/.]|\\.? | of )?" + MONTH_NAME + "(?:[-/]|,? )?" + YEAR + TIME),
          spelling(MONTH_NAME + "[-/ ]" + DAY + "(?:[-/,]|,? )" + YEAR + TIME),
          spelling(MONTH_NAME + " " + DAY + " " + CLOCK + ZONE + " " + YEAR));

  /** ISO 8601's basic form, which has no separators. */
  private static final Pattern COMPACT =
      Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?:[T ]?(\\d\\d)(\\d\\d)(\\d\\d)?)?(?!\\d)");

  private static final Pattern TWO_DIGIT_YEAR =
      spelling("\\d\\d?[-/. ](?:\\d\\d?|[a-z]{3,9})[-/. ]\\d\\d(?: .*)?");

  private static final Pattern TIME_OF_DAY = Pattern.compile(CLOCK, Pattern.CASE_INSENSITIVE);

  /** Chooses for a date that may have its day or its month first. */
  @FunctionalInterface
  public interface Tiebreak {
    LocalDate choose(LocalDate dayFirst, LocalDate monthFirst) throws UnfitValueException;
  }

  private DateSpellings() {}

  private static Pattern spelling(String regex) {
    return Pattern.compile(WEEKDAY + regex, Pattern.CASE_INSENSITIVE);
  }

  /** A {@link ZonedDateTime} if the text has an offset or a zone, else a {@link LocalDateTime}. */
  public static Temporal parse(String spelled) throws UnfitValueException {
    return parse(spelled, DateSpellings::refuseBoth);
  }

  /** The same, for a caller who may know more than the one value. */
  public static Temporal parse(String spelled, Tiebreak tiebreak) throws UnfitValueException {
    // Most text needs no tidying, which costs more than the parsing.
    Temporal plain =
        spelled.length() <= LONGEST && spelled.startsWith("-", 4) ? asIso(spelled) : null;
    if (plain != null) {
      return plain;
    }
    String text = withSeparators(tidy(spelled));
    Temporal iso = asIso(text);
    return iso == null ? parseOther(text, tiebreak) : iso;
  }

  @Nullable
  private static Temporal asIso(String text) {
    try {
      return TimeText.parseDateTime(text);
    } catch (UnfitValueException notIso) {
      return null;
    }
  }

  /** A time of day with no zone, on a clock of 12 or 24 hours. */
  public static LocalTime parseTime(String spelled) throws UnfitValueException {
    Matcher parts = TIME_OF_DAY.matcher(tidy(spelled));
    if (!parts.matches()) {
      throw UnfitValueException.invalid("is not a time of day in any known spelling");
    }
    return time(parts);
  }

  /** Empty unless the text begins with a day and a month in digits, and shows which is which. */
  public static Optional<Boolean> hasDayFirst(String spelled) {
    try {
      Matcher parts = EITHER_WAY.matcher(tidy(spelled));
      if (!parts.matches()) {
        return Optional.empty();
      }
      LocalDate date = date(parts, DateSpellings::refuseBoth);
      return date.getDayOfMonth() == date.getMonthValue()
          ? Optional.empty()
          : Optional.of(date.getDayOfMonth() == number(parts.group("day")));
    } catch (UnfitValueException e) {
      return Optional.empty();
    }
  }

  /** Completes "the value ...". */
  public static String bothReadings(LocalDate dayFirst, LocalDate monthFirst) {
    return "could be " + dayFirst + " (day first) or " + monthFirst + " (month first)";
  }

  private static LocalDate refuseBoth(LocalDate dayFirst, LocalDate monthFirst)
      throws UnfitValueException {
    throw UnfitValueException.invalid(bothReadings(dayFirst, monthFirst));
  }

  private static String tidy(String spelled) throws UnfitValueException {
    String text = SPACES.matcher(spelled).replaceAll(" ").trim();
    if (text.length() > LONGEST) {
      throw unknown();
    }
    return text;
  }

  private static String withSeparators(String text) {
    Matcher digits = COMPACT.matcher(text);
    if (!digits.lookingAt()) {
      return text;
    }
    String time = digits.group(4) == null ? "" : "T$4:$5" + (digits.group(6) == null ? "" : ":$6");
    return digits.replaceFirst("$1-$2-$3" + time);
  }

  private static Temporal parseOther(String text, Tiebreak tiebreak) throws UnfitValueException {
    for (Pattern spelling : SPELLINGS) {
      Matcher parts = spelling.matcher(text);
      if (parts.matches()) {
        LocalDateTime clock = date(parts, tiebreak).atTime(time(parts));
        ZoneId zone = zone(parts);
        return zone == null ? clock : Epochs.inZone(clock, zone);
      }
    }
    throw TWO_DIGIT_YEAR.matcher(text).matches()
        ? UnfitValueException.invalid("has a year of two digits, which leaves its century open")
        : unknown();
  }

  private static LocalDate date(Matcher parts, Tiebreak tiebreak) throws UnfitValueException {
    int year = Integer.parseInt(parts.group("year"));
    int month = month(parts.group("month"));
    int day = Integer.parseInt(parts.group("day"));
    List<LocalDate> readings = new ArrayList<>();
    onCalendar(year, month, day).ifPresent(readings::add);
    if (parts.pattern().equals(EITHER_WAY) && day != month) {
      onCalendar(year, /* month= */ day, /* day= */ month).ifPresent(readings::add);
    }
    if (readings.isEmpty()) {
      throw UnfitValueException.invalid("is not a date on the calendar");
    }
    String weekday = parts.group("weekday");
    readings.removeIf(date -> weekday != null && !abbreviates(weekday, date.getDayOfWeek()));
    if (readings.isEmpty()) {
      throw UnfitValueException.invalid("names another weekday than its date has");
    }
    return readings.size() > 1
        ? tiebreak.choose(readings.get(0), readings.get(1))
        : readings.get(0);
  }

  private static Optional<LocalDate> onCalendar(int year, int month, int day) {
    try {
      return Optional.of(LocalDate.of(year, month, day));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private static int month(String text) throws UnfitValueException {
    if (Character.isDigit(text.charAt(0))) {
      return Integer.parseInt(text);
    }
    return Stream.of(Month.values())
        .filter(month -> abbreviates(text, month))
        .findFirst()
        .orElseThrow(DateSpellings::unknown)
        .getValue();
  }

  private static boolean abbreviates(String text, Enum<?> name) {
    return name.name().startsWith(text.toUpperCase(Locale.ROOT));
  }

  private static LocalTime time(Matcher parts) throws UnfitValueException {
    int hour = number(parts.group("hour"));
    String half = parts.group("half");
    if (half != null && (hour < 1 || hour > 12)) {
      throw UnfitValueException.invalid("has an hour that a 12-hour clock lacks");
    }
    if (half != null) {
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    String fraction = parts.group("fraction");
    BigDecimal nanos = new BigDecimal(fraction == null ? "0" : "0." + fraction).movePointRight(9);
    if (nanos.stripTrailingZeros().scale() > 0) {
      throw UnfitValueException.invalid("has digits below a nanosecond");
    }
    try {
      return LocalTime.of(
          hour, number(parts.group("minute")), number(parts.group("second")), nanos.intValue());
    } catch (DateTimeException e) {
      throw UnfitValueException.invalid("has a time that no day has");
    }
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  @Nullable
  private static ZoneId zone(Matcher parts) throws UnfitValueException {
    String offset = parts.group("offset");
    String name = parts.group("zone");
    try {
      if (offset != null) {
        return ZoneOffset.of(offset.replaceFirst("^([+-])(\\d(:?\\d\\d)?)$", "$10$2"));
      }
      if (name == null) {
        return null;
      }
      ZoneId zone =
          name.contains("/")
              ? ZoneId.of(name)
              : ZoneNames.OFFSETS.get(name.toUpperCase(Locale.ROOT));
      if (zone == null) {
        throw UnfitValueException.invalid(
            "has the zone " + name + ", which stands for no one offset");
      }
      return zone;
    } catch (DateTimeException e) {
      throw UnfitValueException.invalid("has an offset or a zone that does not exist");
    }
  }

  private static UnfitValueException unknown() {
    return UnfitValueException.invalid("is not a date in any known spelling");
  }
}
