package dev.isochron.database.row;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.NativeValue;
import dev.isochron.database.table.Column;
import dev.isochron.fault.MessageText;
import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.DataType;
import dev.isochron.values.Field;
import dev.isochron.values.Kind;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueListener;
import dev.isochron.values.ValueRules;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javax.annotation.Nullable;

/**
 * Converts one field's values for one column, and checks that the column holds them exactly. For
 * one task.
 */
public final class ColumnWriter {
  private final Column column;
  private final ColumnMapping<?> mapping;
  private final int field;
  private final boolean emptyAsNull;
  private final Conversion<Object, Object> conversion;
  private final Conversion<Object, Object> fromText;
  private final ConversionContext context;
  private final ValueListener listener;
  private final boolean parsesText;
  private boolean isVerbatim;
  private boolean losesSpaces;

  /**
   * The field is an index into the fields. The mapping must be {@linkplain ColumnMapping#canWrite
   * able to write} it.
   */
  public ColumnWriter(
      Column column,
      ColumnMapping<?> mapping,
      List<Field> fields,
      int field,
      ValueRules rules,
      ValueListener listener) {
    this.column = column;
    this.mapping = mapping;
    this.field = field;
    this.emptyAsNull = rules.emptyStringAsNull();
    this.conversion =
        mapping.writing(fields.get(field).type()).orElseThrow(IllegalArgumentException::new);
    this.fromText =
        mapping.writing(DataType.of(Kind.TEXT)).orElseThrow(IllegalArgumentException::new);
    this.context = new ConversionContext(rules);
    this.listener = listener;
    parsesText = fields.get(field).type().kind() == Kind.TEXT && mapping.kind() != Kind.TEXT;
  }

  /** Refuses from now on what could make two values equal: a truncation, or another spelling. */
  public void keepVerbatim(Column origin) {
    isVerbatim = true;
    losesSpaces = column.isPadded() && !origin.isPadded();
  }

  /** A value for {@link ColumnMapping#bind} that the column will hold as it is. */
  @Nullable
  public Object toColumn(Row row) throws UnfitValueException {
    try {
      Object converted = convert(row.get(field, context));
      boolean isTruncated = context.takeTruncated();
      if (isVerbatim && (isTruncated || isRespelled(row, converted))) {
        throw UnfitValueException.invalid(
            "would be stored as "
                + MessageText.value(storedText(converted))
                + ", and so could be taken for another key",
            "Give the column a type that holds each key just as the source has it.");
      }
      if (isTruncated) {
        listener.truncated(column.name());
      }
      return converted;
    } catch (UnfitValueException e) {
      context.takeTruncated();
      if (!e.isPrecisionLoss()) {
        listener.invalid(column.name());
      }
      throw e;
    }
  }

  private boolean isRespelled(Row row, @Nullable Object converted) {
    return (parsesText
            || (losesSpaces && converted instanceof String && ((String) converted).endsWith(" ")))
        && !Objects.equals(storedText(converted), row.text(field));
  }

  /** It is the server that trims a CHAR, and that parses a UUID. */
  @Nullable
  private String storedText(@Nullable Object converted) {
    String text = mapping.text(converted);
    if (text != null && losesSpaces) {
      return text.replaceFirst(" +$", "");
    }
    if (text == null || mapping.kind() != Kind.UUID) {
      return text;
    }
    String digits = text.toLowerCase(Locale.ROOT).replaceAll("[-{}]", "");
    return digits.replaceFirst("^(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-");
  }

  @Nullable
  private Object convert(@Nullable Object value) throws UnfitValueException {
    if (value == null) {
      // Some servers would store a default in its place.
      if (column.has(Column.Trait.REFUSES_NULL)
          || (!column.isNullable() && column.generation() != Column.Generation.IDENTITY)) {
        throw UnfitValueException.invalid("cannot go into a column that is NOT NULL");
      }
      return null;
    }
    Object converted =
        value instanceof NativeValue
            ? fromText.apply(((NativeValue) value).exactText(), context)
            : conversion.apply(value, context);
    if (!mapping.losesAsEmpty(converted)) {
      return converted;
    }
    if (!column.isNullable()) {
      throw UnfitValueException.invalid("would be stored as NULL, and the column is NOT NULL");
    }
    if (!emptyAsNull) {
      throw UnfitValueException.invalid(
          "would be stored as NULL", "Set {emptyStringAsNull to true} to allow that.");
    }
    listener.emptied(column.name());
    return null;
  }

  /** The row's value as a person would write it, for an error. */
  @Nullable
  public String text(Row row) {
    return row.text(field);
  }
}
