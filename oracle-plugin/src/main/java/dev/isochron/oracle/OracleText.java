package dev.isochron.oracle;

import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.Conversions;
import dev.isochron.values.Interval;
import dev.isochron.values.Kind;
import dev.isochron.values.TimeText;
import dev.isochron.values.UnfitValueException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Oracle's own spellings of zones and intervals, beside those that every database takes. */
final class OracleText {
  private static final Pattern WITH_REGION =
      Pattern.compile("(.*:[\\d.]+) (?!BC$)([A-Za-z][\\w/+-]*)");
  private static final Pattern ONE_DIGIT_OFFSET = Pattern.compile(" ([+-])(\\d:\\d\\d)$");
  private static final Pattern DAY_TO_SECOND =
      Pattern.compile("([+-]?)(\\d+) (\\d+):(\\d+):([\\d.]+)");
  private static final Pattern YEAR_TO_MONTH = Pattern.compile("([+-]?)(\\d+)-(\\d+)");
  private static final Conversion<String, ZonedDateTime> ZONED =
      Conversions.required(Kind.TEXT, Kind.ZONED_INSTANT);
  private static final Conversion<String, Interval> INTERVAL =
      Conversions.required(Kind.TEXT, Kind.INTERVAL);

  private OracleText() {}

  /** Such as {@code 2019-07-15 15:57:46.65 Europe/Lisbon}, or with {@code -5:00}. */
  static ZonedDateTime zoned(String text, ConversionContext context) throws UnfitValueException {
    Matcher parts = WITH_REGION.matcher(text.trim());
    if (!parts.matches()) {
      return ZONED.apply(ONE_DIGIT_OFFSET.matcher(text).replaceFirst(" $10$2"), context);
    }
    Temporal clock = TimeText.parseDateTime(parts.group(1));
    if (!(clock instanceof LocalDateTime)
        || !ZoneId.getAvailableZoneIds().contains(parts.group(2))) {
      throw UnfitValueException.invalid("does not end in one known offset or region");
    }
    ZoneId region = ZoneId.of(parts.group(2));
    if (region.getRules().getValidOffsets((LocalDateTime) clock).size() != 1) {
      throw UnfitValueException.invalid("is a time that its region skips or repeats");
    }
    return ((LocalDateTime) clock).atZone(region);
  }

  /** Such as {@code -23 3:2:10.5} and {@code 300-5}, whose sign covers every field. */
  static Interval interval(String text, ConversionContext context) throws UnfitValueException {
    Matcher days = DAY_TO_SECOND.matcher(text.trim());
    if (days.matches()) {
      return INTERVAL.apply(days.replaceFirst("$1P$2DT$3H$4M$5S"), context);
    }
    Matcher years = YEAR_TO_MONTH.matcher(text.trim());
    return INTERVAL.apply(years.matches() ? years.replaceFirst("$1P$2Y$3M") : text, context);
  }
}
