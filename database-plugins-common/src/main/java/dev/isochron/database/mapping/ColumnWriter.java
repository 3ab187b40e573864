package dev.isochron.database.mapping;

import dev.isochron.database.table.Column;
import dev.isochron.fields.FieldCodec;
import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueListener;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Optional;
import javax.annotation.Nullable;

/** One field bound to one column, for one task. */
public final class ColumnWriter {
  private final Column column;
  private final ColumnMapping<?> mapping;
  private final boolean emptyAsNull;
  private final Conversion<Object, Object> conversion;
  private final FieldCodec<?> field;
  private final ConversionContext context;
  private final ValueListener listener;

  private ColumnWriter(
      Column column,
      ColumnMapping<?> mapping,
      Conversion<Object, Object> conversion,
      FieldCodec<?> field,
      ValueRules rules,
      ValueListener listener) {
    this.column = column;
    this.mapping = mapping;
    this.emptyAsNull = rules.emptyStringAsNull();
    this.conversion = conversion;
    this.field = field;
    this.context = new ConversionContext(rules);
    this.listener = listener;
  }

  public static boolean canWrite(ColumnMapping<?> mapping, Schema field) {
    return typeOf(field).flatMap(mapping::writing).isPresent();
  }

  /** For a pair that {@link #canWrite} allows. */
  public static ColumnWriter of(
      Column column,
      ColumnMapping<?> mapping,
      Schema field,
      ValueRules rules,
      ValueListener listener) {
    FieldCodec<?> type = typeOf(field).orElseThrow(IllegalArgumentException::new);
    Conversion<Object, Object> conversion =
        mapping.writing(type).orElseThrow(IllegalArgumentException::new);
    return new ColumnWriter(column, mapping, conversion, type, rules, listener);
  }

  /** A field of the null type has no values to convert, and a string suits every column. */
  private static Optional<FieldCodec<?>> typeOf(Schema field) {
    return FieldCodec.of(
        field.getType() == Schema.Type.NULL ? Schema.of(Schema.Type.STRING) : field);
  }

  /** A value for {@link ColumnMapping#bind} that the column will hold as it is. */
  @Nullable
  public Object toColumn(@Nullable Object value) throws UnfitValueException {
    try {
      Object converted = convert(value);
      if (context.takeTruncated()) {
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

  @Nullable
  private Object convert(@Nullable Object value) throws UnfitValueException {
    if (value != null) {
      Object converted = conversion.apply(value, context);
      if (!mapping.losesAsEmpty(converted)) {
        return converted;
      }
      checkEmpty();
      return null;
    }
    // Some servers would store a default in its place.
    if (!column.isNullable() && column.generation() != Column.Generation.IDENTITY) {
      throw UnfitValueException.invalid("cannot go into a column that is NOT NULL");
    }
    return null;
  }

  private void checkEmpty() throws UnfitValueException {
    if (!column.isNullable()) {
      throw UnfitValueException.invalid("would be stored as NULL, and the column is NOT NULL");
    }
    if (!emptyAsNull) {
      throw UnfitValueException.invalid(
          "would be stored as NULL", "Set emptyStringAsNull to true to allow that.");
    }
    listener.emptied(column.name());
  }

  /** A record's value as a person would write it, for an error. */
  @Nullable
  public String text(@Nullable Object value) {
    return value == null ? null : field.describe(value);
  }
}
