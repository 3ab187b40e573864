package dev.isochron.database.stage.record;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.NativeValue;
import dev.isochron.database.table.Column;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fields.FieldCodec;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.Kind;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueListener;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.Nullable;

/** Converts one column's values to what a record's field stores. For one task. */
final class FieldReader {
  private final String column;
  private final Conversion<Object, Object> conversion;
  private final String exactType;
  private final boolean nullable;
  private final boolean nullsInvalid;
  private final ConversionContext context;
  private final ValueListener listener;

  /** Fails if the column can never be read into the field. */
  FieldReader(
      Column column,
      ColumnMapping<?> mapping,
      Schema.Field field,
      ValueRules rules,
      ValueListener listener) {
    this.column = column.name();
    this.conversion =
        conversion(mapping, field.getSchema())
            .orElseThrow(() -> new FaultException(mismatch(column, mapping, field, rules)));
    this.exactType = mapping.kind() == Kind.WALL_CLOCK ? "datetime" : "string";
    this.nullable =
        field.getSchema().isNullable() || field.getSchema().getType() == Schema.Type.NULL;
    this.nullsInvalid = nullable && rules.onInvalidValue() == ValueRules.OnInvalidValue.NULL;
    this.context = new ConversionContext(rules);
    this.listener = listener;
  }

  static boolean canRead(ColumnMapping<?> mapping, Schema field) {
    return conversion(mapping, field).isPresent();
  }

  static Fault mismatch(
      Column column, ColumnMapping<?> mapping, Schema.Field field, ValueRules rules) {
    return Fault.ofField(
        String.format(
            "Column '%s' of type %s cannot be read as %s.",
            column.name(), column.declaration(), FieldCodec.nameOf(field.getSchema())),
        String.format(
            "Change the type of the field '%s' to %s.",
            field.getName(), FieldCodec.nameOf(SchemaTypes.infer(mapping.type(), rules))),
        field.getName());
  }

  private static <T> Optional<Conversion<Object, Object>> conversion(
      ColumnMapping<T> mapping, Schema field) {
    if (field.getType() == Schema.Type.NULL) {
      return Optional.of(
          (value, context) -> {
            throw UnfitValueException.invalid("cannot go into a field of the null type");
          });
    }
    Optional<FieldCodec<?>> codec = FieldCodec.of(field);
    Optional<Conversion<String, Object>> asText = codec.flatMap(type -> type.from(Kind.TEXT));
    if (asText.isPresent()) {
      return asText.map(
          store ->
              (value, context) ->
                  store.apply(
                      value instanceof NativeValue
                          ? ((NativeValue) value).exactText()
                          : Objects.requireNonNull(mapping.text(value)),
                      context));
    }
    Kind<T> kind = mapping.kind();
    return codec
        .flatMap(type -> type.from(kind))
        .map(
            store ->
                (value, context) ->
                    value instanceof NativeValue
                        ? fromNative(
                            ((NativeValue) value).exactText(), SchemaTypes.withoutNull(field))
                        : store.apply(kind.cast(value), context));
  }

  /** A decimal's NaN and infinities do have a place in a floating-point field. */
  private static Object fromNative(String spelling, Schema field) throws UnfitValueException {
    if (field.getType() == Schema.Type.DOUBLE) {
      return Double.valueOf(spelling);
    }
    if (field.getType() == Schema.Type.FLOAT) {
      return Float.valueOf(spelling);
    }
    throw UnfitValueException.invalid("has no equal in a field of type " + field.getDisplayName());
  }

  /** What the record stores for a value from {@link ColumnMapping#get}. */
  @Nullable
  Object toField(@Nullable Object value) throws UnfitValueException {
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
