package dev.isochron.schema.protobuf;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.MessageOrBuilder;
import dev.isochron.schema.value.RowConversionContext;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A record schema, and how messages of one type fill it. */
public final class MessageBinding {
  private final Schema schema;
  private final Map<String, TypeBinding> fields;
  private final String path;

  /** The binding of each field reads its value from the whole message. */
  MessageBinding(String name, Map<String, TypeBinding> fields, String path) {
    this.fields = fields;
    this.path = path;
    List<Schema.Field> members = new ArrayList<>();
    fields.forEach((field, binding) -> members.add(Schema.Field.of(field, binding.schema)));
    this.schema = Schema.recordOf(name, members);
  }

  public Schema schema() {
    return schema;
  }

  /** By the paths of the record's fields, with dots between nested names. */
  public Map<String, Integer> fieldNumbers() {
    Map<String, Integer> numbers = new LinkedHashMap<>();
    fields.values().forEach(field -> numbers.putAll(field.fieldNumbers));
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
    for (Map.Entry<String, TypeBinding> field : fields.entrySet()) {
      record.set(field.getKey(), field.getValue().read(message, conversions));
    }
    return record.build();
  }

  /** Unknown fields and extensions have no field in the record, and would be lost silently. */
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
          String.format(
              "the field numbers %s have values that %s does not define",
              others, message.getDescriptorForType().getFullName()));
    }
  }
}
