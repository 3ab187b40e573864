package dev.isochron.schema.text;

import dev.isochron.schema.definition.SchemaProperty;
import dev.isochron.schema.file.DecimalMark;
import dev.isochron.schema.file.FileOptions;
import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.UnfitValueException;
import io.cdap.cdap.api.data.schema.Schema;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The cells of a number field. */
final class NumberNotation implements Notation {
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|([+-]?)inf(?:inity)?");

  /** Spreadsheets show a number of twelve digits or more like this, and save what they show. */
  private static final Pattern SHORTENED =
      Pattern.compile("-?\\d(?:\\.\\d+)?E\\+(1[1-9]|[2-9]\\d)");

  private final Conversion<String, Object> store;
  private final Optional<DecimalMark> mark;
  private final boolean isExact;
  private final boolean isSurelyWhole;

  /** The conversion takes a number as Java writes it. */
  NumberNotation(Schema field, Conversion<String, Object> store, FileOptions options) {
    Schema.Type type = field.getType();
    this.store = store;
    this.mark = options.decimalMark();
    isExact = type != Schema.Type.FLOAT && type != Schema.Type.DOUBLE;
    // Whoever asks to truncate expects fractions.
    isSurelyWhole = isExact && field.getScale() == 0 && !options.rules().truncates();
  }

  @Override
  public Object read(String text, ColumnHints hints, ConversionContext context)
      throws UnfitValueException {
    if (NumberText.isPlain(text) && mark.orElse(DecimalMark.POINT) == DecimalMark.POINT) {
      return store.apply(text, context);
    }
    Matcher special = NOT_FINITE.matcher(text);
    if (special.matches()) {
      return store.apply(special.group(1) == null ? "NaN" : special.group(1) + "Infinity", context);
    }
    String plain = mark.isPresent() ? withMark(text, mark.get()) : withEitherMark(text, hints);
    if (isExact && SHORTENED.matcher(plain).matches() && new BigDecimal(plain).scale() < 0) {
      throw UnfitValueException.invalid("looks as if a spreadsheet has dropped its last digits");
    }
    return store.apply(plain, context);
  }

  private static String withMark(String text, DecimalMark mark) throws UnfitValueException {
    return NumberText.plain(text, mark)
        .orElseThrow(
            () ->
                UnfitValueException.invalid(
                    "is not a number with a decimal " + mark.name().toLowerCase(Locale.ROOT)));
  }

  private String withEitherMark(String text, ColumnHints hints) throws UnfitValueException {
    Optional<String> point = NumberText.plain(text, DecimalMark.POINT);
    Optional<String> comma = NumberText.plain(text, DecimalMark.COMMA);
    if (!point.isPresent() || !comma.isPresent() || point.equals(comma)) {
      return (point.isPresent() ? point : comma)
          .orElseThrow(() -> UnfitValueException.invalid("is not a number"));
    }
    boolean hasPoint = text.indexOf('.') >= 0;

    Set<FormatHint> shown = hints.among(FormatHint.DECIMAL_POINT, FormatHint.DECIMAL_COMMA);
    if (shown.isEmpty()) {
      presumed(hasPoint, hints)
          .filter(hint -> !hints.anyColumnShows(opposite(hint)))
          .ifPresent(shown::add);
    }
    if (shown.size() != 1) {
      throw new AmbiguousValueException(
          "could be " + point.get() + " (decimal point) or " + comma.get() + " (decimal comma)",
          shown,
          SchemaProperty.DECIMAL_MARK,
          "point or comma");
    }
    return shown.contains(FormatHint.DECIMAL_POINT) ? point.get() : comma.get();
  }

  private static FormatHint opposite(FormatHint mark) {
    return mark == FormatHint.DECIMAL_POINT ? FormatHint.DECIMAL_COMMA : FormatHint.DECIMAL_POINT;
  }

  /** For a column in which no value shows the decimal mark. */
  private Optional<FormatHint> presumed(boolean hasPoint, ColumnHints hints) {
    if (hasPoint && hints.isCommaSeparated) {
      // A whole number is seldom written with decimals, so 5.000 may be five thousand.
      return isSurelyWhole ? Optional.empty() : Optional.of(FormatHint.DECIMAL_POINT);
    }
    return hints.columnShows(FormatHint.GROUPED_WHOLE_NUMBERS)
        ? Optional.of(hasPoint ? FormatHint.DECIMAL_COMMA : FormatHint.DECIMAL_POINT)
        : Optional.empty();
  }

  @Override
  public Optional<FormatHint> hintIn(String text) {
    if (NumberText.isPlain(text)) {
      return text.indexOf('.') < 0 ? Optional.empty() : Optional.of(FormatHint.DECIMAL_POINT);
    }
    Optional<String> point = NumberText.plain(text, DecimalMark.POINT);
    Optional<String> comma = NumberText.plain(text, DecimalMark.COMMA);
    if (point.isPresent() != comma.isPresent()) {
      return Optional.of(point.isPresent() ? FormatHint.DECIMAL_POINT : FormatHint.DECIMAL_COMMA);
    }
    // 5,000 may well be a five with three decimals.
    return isSurelyWhole && !point.equals(comma) && !point.orElse("").endsWith("000")
        ? Optional.of(FormatHint.GROUPED_WHOLE_NUMBERS)
        : Optional.empty();
  }
}
