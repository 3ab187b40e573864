package dev.isochron.schema.protobuf;

import dev.isochron.schema.value.Judging;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Collections;
import java.util.Map;

/** A Protobuf type's schema, and how its values become a record's. */
final class ValueBinding {
  final Schema schema;

  /** The numbers of the fields inside it, by their paths. */
  final Map<String, Integer> fieldNumbers;

  private final Reading reading;

  ValueBinding(Schema schema, Reading reading) {
    this(schema, Collections.emptyMap(), reading);
  }

  ValueBinding(Schema schema, Map<String, Integer> fieldNumbers, Reading reading) {
    this.schema = schema;
    this.fieldNumbers = fieldNumbers;
    this.reading = reading;
  }

  Object read(Object value, Judging judging) throws UnfitFieldException {
    return reading.read(value, judging);
  }

  @FunctionalInterface
  interface Reading {
    Object read(Object value, Judging judging) throws UnfitFieldException;
  }
}
