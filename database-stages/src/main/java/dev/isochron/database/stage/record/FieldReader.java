package dev.isochron.database.stage.record;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.table.Column;
import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.Kind;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueListener;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Optional;
import javax.annotation.Nullable;

/** One column bound to one field, for one task. */
public final class FieldReader {
  private final String column;
  private final Conversion<Object, Object> conversion;
  private final String exactType;
  private final boolean nullable;
  private final boolean nullsInvalid;
  private final ConversionContext context;
  private final ValueListener listener;

  private FieldReader(
      String column,
      Conversion<Object, Object> conversion,
      Kind<?> kind,
      boolean nullable,
      ValueRules rules,
      ValueListener listener) {
    this.column = column;
    this.conversion = conversion;
    this.exactType = kind.equals(Kind.WALL_CLOCK) ? "datetime" : "string";
    this.nullable = nullable;
    this.nullsInvalid = nullable && rules.onInvalidValue() == ValueRules.OnInvalidValue.NULL;
    this.context = new ConversionContext(rules);
    this.listener = listener;
  }

  public static boolean canRead(ColumnMapping<?> mapping, Schema field) {
    return mapping.reading(field).isPresent();
  }

  /** Empty if the column can never be read into such a field. */
  public static Optional<FieldReader> of(
      Column column,
      ColumnMapping<?> mapping,
      Schema field,
      ValueRules rules,
      ValueListener listener) {
    boolean nullable = field.isNullable() || field.getType() == Schema.Type.NULL;
    return mapping
        .reading(field)
        .map(
            conversion ->
                new FieldReader(
                    column.name(), conversion, mapping.kind(), nullable, rules, listener));
  }

  /** What the record stores for a value from {@link ColumnMapping#get}. */
  @Nullable
  public Object toField(@Nullable Object value) throws UnfitValueException {
    try {
      Object converted = convert(value);
      if (context.takeTruncated()) {
        listener.truncated(column);
      }
      return converted;
    } catch (UnfitValueException e) {
      context.takeTruncated();
      if (e.isPrecisionLoss()) {
        throw e.keptBy(exactType);
      }
      listener.invalid(column);
      if (nullsInvalid) {
        return null;
      }
      throw e;
    }
  }

  @Nullable
  private Object convert(@Nullable Object value) throws UnfitValueException {
    if (value == null && !nullable) {
      throw UnfitValueException.invalid("cannot go into a field that is not nullable");
    }
    return value == null ? null : conversion.apply(value, context);
  }
}
