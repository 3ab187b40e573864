package dev.isochron.schema.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.MessageOrBuilder;
import dev.isochron.schema.definition.NestingLimit;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.UnusableSchemaException;
import io.cdap.cdap.api.data.schema.Schema;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Derives a record schema from a message type, and how to read each of its fields. */
public final class Bindings {
  private final NestingLimit nesting = new NestingLimit();
  private final boolean keepsNanos;

  private Bindings(boolean keepsNanos) {
    this.keepsNanos = keepsNanos;
  }

  /** Throws {@link UnusableSchemaException} if the type is recursive or has no fields. */
  public static MessageBinding of(Descriptor type, boolean keepsNanos) {
    if (type.getFields().isEmpty()) {
      throw new UnusableSchemaException(
          "The message " + type.getFullName() + " has no fields, which CDAP does not allow.",
          "Use another message.");
    }
    return new Bindings(keepsNanos).message(type, "");
  }

  private MessageBinding message(Descriptor type, String path) {
    return nesting.inRecord(
        type.getFullName(),
        () -> {
          Map<String, TypeBinding> fields = new LinkedHashMap<>();
          for (FieldDescriptor field : type.getFields()) {
            OneofDescriptor oneof = field.getRealContainingOneof();
            if (oneof == null) {
              fields.put(field.getName(), field(field, below(path, field.getName())));
            } else if (oneof.getField(0).equals(field)) {
              fields.put(oneof.getName(), oneof(oneof, below(path, oneof.getName())));
            }
          }
          return new MessageBinding(recordName(type.getFullName()), fields, path);
        });
  }

  private static String recordName(String fullName) {
    return fullName.contains(".") ? fullName : ResolvedSchema.recordName(fullName);
  }

  private static String below(String path, String name) {
    return path.isEmpty() ? name : path + "." + name;
  }

  private TypeBinding oneof(OneofDescriptor oneof, String path) {
    Map<String, TypeBinding> members = new LinkedHashMap<>();
    for (FieldDescriptor member : oneof.getFields()) {
      members.put(member.getName(), field(member, below(path, member.getName())));
    }
    MessageBinding record = new MessageBinding(oneof.getFullName(), members, path);
    return new TypeBinding(
        Schema.nullableOf(record.schema()),
        record.fieldNumbers(),
        (parent, conversions) -> {
          MessageOrBuilder message = (MessageOrBuilder) parent;
          return message.hasOneof(oneof) ? record.fill(message, conversions) : null;
        });
  }

  private TypeBinding field(FieldDescriptor field, String path) {
    TypeBinding value = nesting.within(() -> whole(field, path));
    boolean isNullable = field.hasPresence() && !field.isRequired();
    Map<String, Integer> numbers = new LinkedHashMap<>();
    numbers.put(path, field.getNumber());
    numbers.putAll(value.fieldNumbers);
    return new TypeBinding(
        isNullable ? Schema.nullableOf(value.schema) : value.schema,
        numbers,
        (parent, conversions) -> {
          MessageOrBuilder message = (MessageOrBuilder) parent;
          if (!field.hasPresence() || message.hasField(field)) {
            Object read = value.read(message.getField(field), conversions);
            return isNullable ? conversions.inNullable(read) : read;
          }
          if (!isNullable) {
            throw new UnfitFieldException(path, "a required value is missing");
          }
          return null;
        });
  }

  private TypeBinding whole(FieldDescriptor field, String path) {
    if (field.isMapField()) {
      return map(field.getMessageType(), path);
    }
    TypeBinding item = single(field, path);
    if (!field.isRepeated()) {
      return item;
    }
    return new TypeBinding(
        Schema.arrayOf(item.schema),
        item.fieldNumbers,
        (values, conversions) -> {
          List<Object> items = new ArrayList<>();
          for (Object each : (List<?>) values) {
            items.add(item.read(each, conversions));
          }
          return items;
        });
  }

  private TypeBinding map(Descriptor entry, String path) {
    FieldDescriptor keyField = entry.findFieldByNumber(1);
    FieldDescriptor valueField = entry.findFieldByNumber(2);
    TypeBinding keys = single(keyField, path);
    TypeBinding values = single(valueField, path);
    return new TypeBinding(
        Schema.mapOf(keys.schema, values.schema),
        values.fieldNumbers,
        (entries, conversions) -> {
          Map<Object, Object> map = new LinkedHashMap<>();
          for (Object each : (List<?>) entries) {
            MessageOrBuilder pair = (MessageOrBuilder) each;
            MessageBinding.requireOnlyKnownFields(pair, path);
            Object key = keys.read(pair.getField(keyField), conversions);
            // Equal arrays would be different keys.
            map.put(
                key instanceof byte[] ? ByteBuffer.wrap((byte[]) key) : key,
                values.read(pair.getField(valueField), conversions));
          }
          return map;
        });
  }

  private TypeBinding single(FieldDescriptor field, String path) {
    if (field.getJavaType() != FieldDescriptor.JavaType.MESSAGE) {
      return Scalars.of(field, path);
    }
    Descriptor type = field.getMessageType();
    return WellKnownTypes.of(type, keepsNanos, path).orElseGet(() -> record(message(type, path)));
  }

  private static TypeBinding record(MessageBinding message) {
    return new TypeBinding(
        message.schema(),
        message.fieldNumbers(),
        (value, conversions) -> message.toRecord((MessageOrBuilder) value, conversions));
  }
}
