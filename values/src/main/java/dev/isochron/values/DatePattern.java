package dev.isochron.values;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A pattern of {@link DateTimeFormatter}'s letters, in English and strict. One that would give
 * wrong values in silence is refused, with an {@link IllegalArgumentException} that completes "the
 * pattern ...".
 */
public final class DatePattern {
  /** Quoted text, or a run of one character. */
  private static final Pattern TOKEN = Pattern.compile("'[^']*'?|(.)\\1*", Pattern.DOTALL);

  private final String text;
  private final List<String> tokens = new ArrayList<>();
  private final DateTimeFormatter formatter;

  private DatePattern(String text, boolean forParsing) {
    this.text = text;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      tokens.add(token.group());
    }
    refuseIf(has("Y") && !has("w"), "has Y, the year of the week, where y is the year");
    refuseIf(
        has("D") && has("ML") && !has("d"),
        "has D, the day of the year, where d is the day of the month");
    try {
      formatter = build(forParsing);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("is not valid (" + e.getMessage() + ")", e);
    }
  }

  public static DatePattern forFormatting(String text) {
    return new DatePattern(text, false);
  }

  public static DatePattern forParsing(String text) {
    DatePattern pattern = new DatePattern(text, true);
    pattern.refuseWhatParsingWouldDrop();
    return pattern;
  }

  private void refuseWhatParsingWouldDrop() {
    refuseIf(!has("yuY"), "has no year");
    refuseIf(has("d") && !has("ML"), "has a day but no month, which is M");
    refuseIf(
        has("w") && !(has("Y") && has("Eec")), "has a week, which needs Y and a day of the week");
    refuseIf(has("WFQq") && !has("dD"), "has a week or a quarter, but no day");
    refuseIf(has("m") && !has("HhKk"), "has minutes but no hour; the month is M");
    refuseIf(has("s") && !has("m"), "has seconds but no minutes, which are m");
    refuseIf(has("Sn") && !has("s"), "has a fraction but no seconds, which are s");
    refuseIf(
        has("hK") && !has("aB"),
        "has a 12-hour clock but no a for AM or PM; the 24-hour clock is H");
    refuseIf(has("aB") && !has("HhKk"), "has AM or PM but no hour");
    refuseIf(
        has("v") || tokens.contains("zzzz"),
        "has a zone's name, which may stand for several; use VV or XXX");
  }

  private static void refuseIf(boolean isWrong, String problem) {
    if (isWrong) {
      throw new IllegalArgumentException(problem);
    }
  }

  private boolean has(String letters) {
    return tokens.stream().anyMatch(token -> letters.indexOf(token.charAt(0)) >= 0);
  }

  private DateTimeFormatter build(boolean forParsing) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    StringBuilder pending = new StringBuilder();
    for (String token : tokens) {
      if (forParsing && token.startsWith("z")) {
        appendZoneNames(builder.appendPattern(pending.toString()));
        pending.setLength(0);
      } else {
        // With no era, y would drop the sign of a year before the first, and never resolve.
        pending.append(token.startsWith("y") && !has("G") ? token.replace('y', 'u') : token);
      }
    }
    builder.appendPattern(pending.toString());
    if (forParsing && !has("dDw")) {
      builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
    }
    if (forParsing && !has("MLDw")) {
      builder.parseDefaulting(ChronoField.MONTH_OF_YEAR, 1);
    }
    return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }

  /** Java would take EST for New York, and so be an hour off in summer. */
  private static void appendZoneNames(DateTimeFormatterBuilder builder) {
    builder.appendPattern("['GMT'xxx]");
    ZoneNames.OFFSETS.forEach(
        (name, offset) ->
            builder
                .optionalStart()
                .appendText(
                    ChronoField.OFFSET_SECONDS,
                    Collections.singletonMap((long) offset.getTotalSeconds(), name))
                .optionalEnd());
  }

  /** A {@link ZonedDateTime} if the text has an offset or a zone, else a {@link LocalDateTime}. */
  public Temporal parse(String value) throws UnfitValueException {
    try {
      TemporalAccessor parsed = formatter.parse(value.trim());
      LocalTime time = parsed.query(TemporalQueries.localTime());
      if (time == null && hasPartOfATime(parsed)) {
        throw mismatch();
      }
      LocalDateTime clock = LocalDate.from(parsed).atTime(time == null ? LocalTime.MIDNIGHT : time);
      ZoneId zone = parsed.query(TemporalQueries.offset());
      if (zone == null) {
        zone = parsed.query(TemporalQueries.zoneId());
      }
      // The names of zones are all optional parts, of which one must be there.
      if (zone == null && has("z") && !has("[")) {
        throw mismatch();
      }
      return zone == null ? clock : Epochs.inZone(clock, zone);
    } catch (DateTimeException e) {
      throw mismatch();
    }
  }

  /** Optional sections can leave one that Java cannot resolve. */
  private static boolean hasPartOfATime(TemporalAccessor parsed) {
    return Stream.of(ChronoField.values())
        .anyMatch(field -> field.isTimeBased() && parsed.isSupported(field));
  }

  private UnfitValueException mismatch() {
    return UnfitValueException.invalid(
        "is not a date on the calendar in the pattern '" + text + "'");
  }

  /** Whether values like this one have all that the pattern shows. */
  public boolean canFormat(TemporalAccessor sample) {
    try {
      return !formatter.format(sample).isEmpty();
    } catch (DateTimeException e) {
      return false;
    }
  }

  public String format(TemporalAccessor value) throws UnfitValueException {
    try {
      return formatter.format(value);
    } catch (DateTimeException e) {
      throw UnfitValueException.invalid("does not fit the pattern '" + text + "'");
    }
  }
}
