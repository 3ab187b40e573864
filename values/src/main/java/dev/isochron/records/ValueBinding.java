package dev.isochron.records;

import dev.isochron.fields.FieldCodec;
import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.Kind;
import dev.isochron.values.UnfitValueException;
import io.cdap.cdap.api.data.schema.Schema;

/** A Java type that is one value of a kind, so that the pack's conversions and limits apply. */
final class ValueBinding<J, K> implements Binding {
  private final String path;
  private final Class<J> javaType;
  private final Schema schema;
  private final Kind<K> kind;
  private final Conversion<J, Object> toField;
  private final Conversion<K, J> fromKind;

  ValueBinding(
      String path,
      Class<J> javaType,
      Schema schema,
      Kind<K> kind,
      Conversion<J, K> toKind,
      Conversion<K, J> fromKind) {
    this.path = path;
    this.javaType = javaType;
    this.schema = schema;
    this.kind = kind;
    this.toField = toKind.then(FieldCodec.of(schema).flatMap(type -> type.from(kind)).get());
    this.fromKind = fromKind;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public Object toField(Object java, ConversionContext context) {
    try {
      return toField.apply(javaType.cast(java), context);
    } catch (UnfitValueException e) {
      throw unfit(java.toString(), e);
    }
  }

  @Override
  public Object toJava(Object value, Schema type, ConversionContext context) {
    FieldCodec<?> field =
        FieldCodec.of(type).orElseThrow(() -> Binding.mismatch(path, type, schema));
    Conversion<Object, K> toKind =
        field.to(kind).orElseThrow(() -> Binding.mismatch(path, type, schema));
    try {
      return fromKind.apply(toKind.apply(value, context), context);
    } catch (UnfitValueException e) {
      throw unfit(field.describe(value), e);
    }
  }

  private IllegalArgumentException unfit(String value, UnfitValueException failure) {
    String remedy =
        failure.isPrecisionLoss() ? ". A mapper from truncating() drops those digits" : "";
    return Binding.refusal(
        path, "has the value '" + value + "', which " + failure.reason() + remedy);
  }
}
