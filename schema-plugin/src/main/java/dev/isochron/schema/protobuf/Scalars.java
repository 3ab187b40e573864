package dev.isochron.schema.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import io.cdap.cdap.api.data.schema.Schema;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Collectors;

/** Protobuf's scalars and enums. Java hands out the unsigned ones as signed numbers. */
final class Scalars {
  private static final int DIGITS_OF_UINT64 = 20;

  private Scalars() {}

  static TypeBinding of(FieldDescriptor field, String path) {
    switch (field.getType()) {
      case UINT32:
      case FIXED32:
        return new TypeBinding(
            Schema.of(Schema.Type.LONG),
            (value, conversions) -> Integer.toUnsignedLong((Integer) value));
      case UINT64:
      case FIXED64:
        return new TypeBinding(
            Schema.decimalOf(DIGITS_OF_UINT64, 0),
            (value, conversions) ->
                new BigInteger(Long.toUnsignedString((Long) value)).toByteArray());
      case BYTES:
        return new TypeBinding(
            Schema.of(Schema.Type.BYTES),
            (value, conversions) -> ((ByteString) value).toByteArray());
      case ENUM:
        return enumeration(field.getEnumType(), path);
      default:
        // INT, LONG, FLOAT, DOUBLE, BOOLEAN and STRING have the same names in both.
        return new TypeBinding(
            Schema.of(Schema.Type.valueOf(field.getJavaType().name())),
            (value, conversions) -> value);
    }
  }

  private static TypeBinding enumeration(EnumDescriptor type, String path) {
    List<String> symbols =
        type.getValues().stream().map(EnumValueDescriptor::getName).collect(Collectors.toList());
    return new TypeBinding(
        Schema.enumWith(type.getFullName(), symbols),
        (value, conversions) -> {
          int number = ((EnumValueDescriptor) value).getNumber();
          EnumValueDescriptor symbol = type.findValueByNumber(number);
          if (symbol == null) {
            return conversions.invalid(
                path,
                Integer.toString(number),
                "the number " + number + " has no symbol in " + type.getFullName());
          }
          return symbol.getName();
        });
  }
}
