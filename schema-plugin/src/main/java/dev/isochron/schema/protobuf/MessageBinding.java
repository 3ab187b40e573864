package dev.isochron.schema.protobuf;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.MessageOrBuilder;
import dev.isochron.schema.value.RowConversionContext;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A record schema, and how messages of one type fill it. */
public final class MessageBinding {
  private final Schema schema;
  private final List<FieldBinding> fields;
  private final String path;

  MessageBinding(String name, List<FieldBinding> fields, String path) {
    this.fields = fields;
    this.path = path;
    this.schema =
        Schema.recordOf(name, fields.stream().map(each -> each.field).collect(Collectors.toList()));
  }

  public Schema schema() {
    return schema;
  }

  /** By the paths of the record's fields, with dots between nested names. */
  public Map<String, Integer> fieldNumbers() {
    Map<String, Integer> numbers = new LinkedHashMap<>();
    fields.forEach(field -> numbers.putAll(field.fieldNumbers));
    return numbers;
  }

  public StructuredRecord toRecord(MessageOrBuilder message, RowConversionContext conversions)
      throws UnfitFieldException {
    requireOnlyKnownFields(message, path);
    return fill(message, conversions);
  }

  StructuredRecord fill(MessageOrBuilder message, RowConversionContext conversions)
      throws UnfitFieldException {
    StructuredRecord.Builder record = StructuredRecord.builder(schema);
    for (FieldBinding binding : fields) {
      record.set(binding.field.getName(), binding.read(message, conversions));
    }
    return record.build();
  }

  /** The record has no place for the others, and they would be lost in silence. */
  static void requireOnlyKnownFields(MessageOrBuilder message, String path)
      throws UnfitFieldException {
    Set<Integer> others = new TreeSet<>(message.getUnknownFields().asMap().keySet());
    if (message.getDescriptorForType().isExtendable()) {
      message.getAllFields().keySet().stream()
          .filter(FieldDescriptor::isExtension)
          .forEach(field -> others.add(field.getNumber()));
    }
    if (!others.isEmpty()) {
      throw new UnfitFieldException(
          path,
          "the field numbers "
              + others
              + " have values that "
              + message.getDescriptorForType().getFullName()
              + " does not define");
    }
  }
}
