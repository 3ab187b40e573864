package dev.isochron.records;

import dev.isochron.values.FieldType;
import dev.isochron.values.Judge;
import io.cdap.cdap.api.data.schema.Schema;

/** Joins one Java type to its schema. It sees no nulls. */
interface Binding {
  Schema schema();

  Object toField(Object java, Judge judge);

  /** The value has the type that its own record gives it, which need not be {@link #schema}. */
  Object toJava(Object value, Schema type, Judge judge);

  /** The problem completes "The field 'name' ...". */
  static IllegalArgumentException refusal(String path, String problem) {
    return new IllegalArgumentException("The field '" + path + "' " + problem + ".");
  }

  static IllegalArgumentException mismatch(String path, Schema found, Schema needed) {
    return refusal(
        path,
        "needs " + FieldType.nameOf(needed) + ", and the record has " + FieldType.nameOf(found));
  }

  static Schema withoutNull(Schema type) {
    return type.isNullable() ? type.getNonNullable() : type;
  }
}
