package dev.isochron.schema.protobuf;

import dev.isochron.schema.value.RowConversionContext;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Collections;
import java.util.Map;
import javax.annotation.Nullable;

/** The schema of a Protobuf type, field or oneof, and how to read its value for a record. */
final class TypeBinding {
  final Schema schema;

  /** The numbers of the fields inside it, by their paths. */
  final Map<String, Integer> fieldNumbers;

  private final ValueReader reader;

  TypeBinding(Schema schema, ValueReader reader) {
    this(schema, Collections.emptyMap(), reader);
  }

  TypeBinding(Schema schema, Map<String, Integer> fieldNumbers, ValueReader reader) {
    this.schema = schema;
    this.fieldNumbers = fieldNumbers;
    this.reader = reader;
  }

  @Nullable
  Object read(Object value, RowConversionContext conversions) throws UnfitFieldException {
    return reader.read(value, conversions);
  }

  @FunctionalInterface
  interface ValueReader {
    @Nullable
    Object read(Object value, RowConversionContext conversions) throws UnfitFieldException;
  }
}
