package dev.isochron.schema.protobuf;

import com.google.protobuf.MessageOrBuilder;
import dev.isochron.schema.value.RowConversionContext;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.annotation.Nullable;

/** One field of a record, which a field or a oneof of a message fills. */
final class FieldBinding {
  final Schema.Field field;

  /** Its own number and those inside it, by their paths. */
  final Map<String, Integer> fieldNumbers = new LinkedHashMap<>();

  private final Reading enumerator;

  FieldBinding(String name, Schema schema, Reading enumerator) {
    this.field = Schema.Field.of(name, schema);
    this.enumerator = enumerator;
  }

  @Nullable
  Object read(MessageOrBuilder message, RowConversionContext conversions)
      throws UnfitFieldException {
    return enumerator.read(message, conversions);
  }

  @FunctionalInterface
  interface Reading {
    @Nullable
    Object read(MessageOrBuilder message, RowConversionContext conversions)
        throws UnfitFieldException;
  }
}
