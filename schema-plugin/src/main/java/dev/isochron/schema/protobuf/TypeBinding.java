package dev.isochron.schema.protobuf;

import dev.isochron.schema.value.RowConversionContext;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Collections;
import java.util.Map;

/** A Protobuf type's schema, and how its values become a record's. */
final class TypeBinding {
  final Schema schema;

  /** The numbers of the fields inside it, by their paths. */
  final Map<String, Integer> fieldNumbers;

  private final Reading enumerator;

  TypeBinding(Schema schema, Reading enumerator) {
    this(schema, Collections.emptyMap(), enumerator);
  }

  TypeBinding(Schema schema, Map<String, Integer> fieldNumbers, Reading enumerator) {
    this.schema = schema;
    this.fieldNumbers = fieldNumbers;
    this.enumerator = enumerator;
  }

  Object read(Object value, RowConversionContext conversions) throws UnfitFieldException {
    return enumerator.read(value, conversions);
  }

  @FunctionalInterface
  interface Reading {
    Object read(Object value, RowConversionContext conversions) throws UnfitFieldException;
  }
}
