package dev.isochron.records;

import dev.isochron.fields.FieldCodec;
import dev.isochron.values.ConversionContext;
import io.cdap.cdap.api.data.schema.Schema;

/** Joins one Java type to its schema. It sees no nulls. */
interface Binding {
  Schema schema();

  Object toField(Object java, ConversionContext context);

  /** The value has the type that its own record gives it, which need not be {@link #schema}. */
  Object toJava(Object value, Schema type, ConversionContext context);

  /** The problem completes "The field 'name' ...". */
  static IllegalArgumentException refusal(String path, String problem) {
    return new IllegalArgumentException("The field '" + path + "' " + problem + ".");
  }

  static IllegalArgumentException mismatch(String path, Schema found, Schema needed) {
    return refusal(
        path,
        "needs " + FieldCodec.nameOf(needed) + ", and the record has " + FieldCodec.nameOf(found));
  }

  static Schema withoutNull(Schema type) {
    return type.isNullable() ? type.getNonNullable() : type;
  }
}
