package dev.isochron.schema.text;

import dev.isochron.fields.FieldCodec;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.file.FileOptions;
import dev.isochron.schema.file.Style;
import dev.isochron.schema.value.FieldConversions;
import dev.isochron.schema.value.RowConversionContext;
import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.Conversions;
import dev.isochron.values.DataType;
import dev.isochron.values.DateSpellings;
import dev.isochron.values.Kind;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** A field of a definition, as a column of text. */
final class TextColumn {
  private static final List<Kind<?>> NUMBERS =
      Arrays.asList(Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT, Kind.DOUBLE);
  private static final List<Kind<?>> DATES =
      Arrays.asList(Kind.DATE, Kind.WALL_CLOCK, Kind.INSTANT);
  private static final Pattern YES_OR_NO = Pattern.compile("(?i)(y(?:es)?)|no?");

  final String name;
  final Notation notation;
  private final boolean isNullable;
  private final boolean isString;

  /** Whether the file tells NULL from an empty value even without quotes. */
  private final boolean marksNull;

  private final boolean isBytes;

  /** The field is not a nested one. */
  TextColumn(Schema.Field field, ResolvedSchema resolved, FileOptions options) {
    Schema type = SchemaTypes.withoutNull(field.getSchema());
    name = field.getName();
    isNullable = field.getSchema().isNullable();
    isString = type.equals(Schema.of(Schema.Type.STRING));
    isBytes = type.equals(Schema.of(Schema.Type.BYTES));
    marksNull = !options.style().isCsv() || options.nullMarker().isPresent();
    notation =
        notationOf(
            FieldCodec.of(type).orElseThrow(IllegalArgumentException::new),
            type,
            resolved.columnTypeOf(field),
            options);
  }

  private static <T> Notation notationOf(
      FieldCodec<T> field, Schema type, Optional<DataType> column, FileOptions options) {
    Kind<T> kind = field.kind();
    if (DATES.contains(kind)) {
      return new DateNotation(field, options);
    }
    Conversion<String, Object> store =
        Conversions.required(Kind.TEXT, kind)
            .then(
                FieldConversions.from(kind, type, column)
                    .orElseThrow(IllegalArgumentException::new));
    if (NUMBERS.contains(kind)) {
      return new NumberNotation(type, store, options);
    }
    if (kind.equals(Kind.TIME)) {
      return (text, hints, context) -> timeOf(text, store, context);
    }
    if (kind.equals(Kind.BOOLEAN)) {
      return (text, hints, context) -> {
        Matcher word = YES_OR_NO.matcher(text);
        return word.matches() ? word.group(1) != null : store.apply(text, context);
      };
    }
    if (kind.equals(Kind.BYTES)) {
      return (text, hints, context) -> store.apply(hexOf(text, options.style()), context);
    }
    return (text, hints, context) -> store.apply(text, context);
  }

  /** Without the prefix that PostgreSQL or MySQL gives it. */
  private static String hexOf(String text, Style style) throws UnfitValueException {
    if (text.startsWith("0x") || text.startsWith("\\x")) {
      return text.substring(2);
    }
    if (style.hasEscapes() && !text.isEmpty()) {
      // Raw bytes could look like hex by chance.
      throw UnfitValueException.invalid(
          "is not hex, as mysql --binary-as-hex and PostgreSQL's bytea_output=hex write it");
    }
    return text;
  }

  private static Object timeOf(
      String text, Conversion<String, Object> fromIso, ConversionContext context)
      throws UnfitValueException {
    try {
      return fromIso.apply(text, context);
    } catch (UnfitValueException e) {
      if (e.isPrecisionLoss()) {
        throw e;
      }
      return fromIso.apply(Kind.TIME.format(DateSpellings.parseTime(text)), context);
    }
  }

  boolean isString() {
    return isString;
  }

  boolean isNumber() {
    return notation instanceof NumberNotation;
  }

  /** What a record stores for a cell, or an {@code UnfitValue}. */
  @Nullable
  Object read(@Nullable String cell, ColumnHints hints, RowConversionContext conversions) {
    if (isString) {
      if (cell != null || isNullable) {
        return cell;
      }
      return marksNull ? conversions.missing(name) : "";
    }
    String text = cell == null ? "" : Cells.trim(cell);
    if (text.isEmpty() && !(isBytes && marksNull && cell != null)) {
      return isNullable ? null : conversions.missing(name);
    }
    Object value =
        conversions.convert(
            text,
            (trimmed, context) -> notation.read(trimmed, hints, context),
            name,
            Function.identity());
    return isNullable ? conversions.inNullable(value) : value;
  }

  /** Whether the cell is a value of a type that no title or name would have. */
  boolean recognizes(@Nullable String cell) {
    if (isString || cell == null || Cells.isBlank(cell)) {
      return false;
    }
    try {
      notation.read(Cells.trim(cell), ColumnHints.NONE, new ConversionContext(ValueRules.DEFAULT));
      return true;
    } catch (UnfitValueException e) {
      return e.isPrecisionLoss();
    } catch (AmbiguousValueException e) {
      return true;
    }
  }
}
