package dev.isochron.schema.text;

import dev.isochron.fields.FieldCodec;
import dev.isochron.schema.definition.SchemaProperty;
import dev.isochron.schema.file.FileOptions;
import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.DatePattern;
import dev.isochron.values.DateSpellings;
import dev.isochron.values.Kind;
import dev.isochron.values.UnfitValueException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Optional;
import java.util.Set;

/** The cells of a date, timestamp or datetime field. */
final class DateNotation implements Notation {
  private final Conversion<LocalDateTime, Object> fromWallClock;
  private final Conversion<ZonedDateTime, Object> fromInstant;
  private final boolean isDate;
  private final Optional<DatePattern> pattern;

  DateNotation(FieldCodec<?> field, FileOptions options) {
    fromWallClock = field.from(Kind.WALL_CLOCK).orElseThrow(IllegalArgumentException::new);
    fromInstant = field.from(Kind.ZONED_INSTANT).orElseThrow(IllegalArgumentException::new);
    isDate = field.kind().equals(Kind.DATE);
    pattern = isDate ? options.dateFormat() : options.timestampFormat();
  }

  @Override
  public Object read(String text, ColumnHints hints, ConversionContext context)
      throws UnfitValueException {
    Temporal value =
        pattern.isPresent()
            ? pattern.get().parse(text)
            : DateSpellings.parse(
                text, (dayFirst, monthFirst) -> disambiguate(text, dayFirst, monthFirst, hints));
    return value instanceof ZonedDateTime
        ? fromInstant.apply((ZonedDateTime) value, context)
        : fromWallClock.apply((LocalDateTime) value, context);
  }

  private LocalDate disambiguate(
      String text, LocalDate dayFirst, LocalDate monthFirst, ColumnHints hints) {
    FormatHint dayFirstHint = FormatHint.ofDate(text, true);
    Set<FormatHint> shown = hints.among(dayFirstHint, FormatHint.ofDate(text, false));
    if (shown.size() != 1) {
      String time = isDate ? "" : " HH:mm:ss";
      String patterns = "d/M/yyyy" + time + " or M/d/yyyy" + time;
      throw new AmbiguousValueException(
          DateSpellings.bothReadings(dayFirst, monthFirst),
          shown,
          formatProperty(),
          "a pattern such as " + patterns.replace('/', FormatHint.separatorOf(text)));
    }
    return shown.contains(dayFirstHint) ? dayFirst : monthFirst;
  }

  @Override
  public Optional<FormatHint> hintIn(String text) {
    return pattern.isPresent()
        ? Optional.empty()
        : DateSpellings.hasDayFirst(text).map(hasDayFirst -> FormatHint.ofDate(text, hasDayFirst));
  }

  @Override
  public Optional<String> property() {
    return Optional.of(formatProperty());
  }

  private String formatProperty() {
    return isDate ? SchemaProperty.DATE_FORMAT : SchemaProperty.TIMESTAMP_FORMAT;
  }
}
