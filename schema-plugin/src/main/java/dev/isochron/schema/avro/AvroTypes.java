package dev.isochron.schema.avro;

import dev.isochron.fault.MessageText;
import dev.isochron.schema.definition.NestingLimit;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.Unions;
import dev.isochron.schema.definition.UnusableSchemaException;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.LogicalTypes;

/** Avro's types as CDAP's. CDAP's own parser knows neither fixed nor local timestamps. */
public final class AvroTypes {
  private static final int MILLISECONDS = 3;

  /** Keyed by {@link #nameOf}. An unknown logical type is ignored, as in Avro. */
  private static final Map<String, Schema.LogicalType> LOGICAL = new HashMap<>();

  static {
    LOGICAL.put("int date", Schema.LogicalType.DATE);
    LOGICAL.put("int time-millis", Schema.LogicalType.TIME_MILLIS);
    LOGICAL.put("long time-micros", Schema.LogicalType.TIME_MICROS);
    LOGICAL.put("long timestamp-millis", Schema.LogicalType.TIMESTAMP_MILLIS);
    LOGICAL.put("long timestamp-micros", Schema.LogicalType.TIMESTAMP_MICROS);
    LOGICAL.put("long timestamp-nanos", Schema.LogicalType.TIMESTAMP_MICROS);
    LOGICAL.put("long local-timestamp-millis", Schema.LogicalType.DATETIME);
    LOGICAL.put("long local-timestamp-micros", Schema.LogicalType.DATETIME);
    LOGICAL.put("long local-timestamp-nanos", Schema.LogicalType.DATETIME);
    LOGICAL.put("string datetime", Schema.LogicalType.DATETIME);
  }

  private final NestingLimit nesting = new NestingLimit();

  private AvroTypes() {}

  public static ResolvedSchema resolve(org.apache.avro.Schema record) {
    if (record.getType() != org.apache.avro.Schema.Type.RECORD) {
      throw notARecord();
    }
    Schema schema = new AvroTypes().convert(record, record.getName());
    Map<String, DataType> columnTypes = new HashMap<>();
    for (org.apache.avro.Schema.Field field : record.getFields()) {
      columnTypeOf(field.schema()).ifPresent(type -> columnTypes.put(field.name(), type));
    }
    return new ResolvedSchema(schema)
        .withColumnTypes(columnTypes)
        .withAvroSchema(record.toString());
  }

  static UnusableSchemaException notARecord() {
    return new UnusableSchemaException(
        "It is not the schema of an Avro record.", "Use one whose type is \"record\".");
  }

  private static Optional<DataType> columnTypeOf(org.apache.avro.Schema type) {
    if (type.isUnion()) {
      List<org.apache.avro.Schema> branches = new ArrayList<>(type.getTypes());
      branches.removeIf(org.apache.avro.Schema::isNullable);
      return branches.size() == 1 ? columnTypeOf(branches.get(0)) : Optional.empty();
    }
    switch (nameOf(type)) {
      case "fixed null":
        return Optional.of(DataType.of(Kind.BYTES, type.getFixedSize()));
      case "string uuid":
        return Optional.of(DataType.of(Kind.UUID));
      case "long local-timestamp-millis":
        return Optional.of(DataType.of(Kind.WALL_CLOCK, MILLISECONDS));
      default:
        return Optional.empty();
    }
  }

  /** For a part of a schema that {@link #resolve} has taken. */
  static Schema typeOf(org.apache.avro.Schema type) {
    return new AvroTypes().convert(type, type.getName());
  }

  /** Avro's type and its logical type, as in "long timestamp-micros". */
  static String nameOf(org.apache.avro.Schema type) {
    return type.getType().getName() + " " + type.getProp("logicalType");
  }

  private Schema convert(org.apache.avro.Schema type, String field) {
    Schema.LogicalType logical = LOGICAL.get(nameOf(type));
    return nesting.within(() -> logical == null ? plain(type, field) : Schema.of(logical));
  }

  private Schema plain(org.apache.avro.Schema type, String field) {
    switch (type.getType()) {
      case RECORD:
        return nesting.inRecord(type.getFullName(), () -> record(type));
      case ARRAY:
        return Schema.arrayOf(convert(type.getElementType(), field));
      case MAP:
        return Schema.mapOf(Schema.of(Schema.Type.STRING), convert(type.getValueType(), field));
      case UNION:
        return union(type, field);
      case ENUM:
        requireAny(type.getEnumSymbols(), "The enum " + type.getFullName() + " has no symbols");
        return Schema.enumWith(type.getFullName(), type.getEnumSymbols());
      case BYTES:
      case FIXED:
        return "decimal".equals(type.getProp("logicalType"))
            ? decimal(type, field)
            : Schema.of(Schema.Type.BYTES);
      default:
        return Schema.of(Schema.Type.valueOf(type.getType().name()));
    }
  }

  private Schema record(org.apache.avro.Schema type) {
    requireAny(type.getFields(), "The record " + type.getFullName() + " has no fields");
    List<Schema.Field> fields = new ArrayList<>();
    for (org.apache.avro.Schema.Field field : type.getFields()) {
      fields.add(Schema.Field.of(field.name(), convert(field.schema(), field.name())));
    }
    return Schema.recordOf(type.getFullName(), fields);
  }

  private Schema union(org.apache.avro.Schema type, String field) {
    requireAny(
        type.getTypes(), "The union of the field " + MessageText.value(field) + " has no types");
    List<Schema> branches = new ArrayList<>();
    for (org.apache.avro.Schema branch : type.getTypes()) {
      branches.add(convert(branch, field));
    }
    return Unions.of(branches);
  }

  /** Avro treats an invalid decimal as plain bytes, which would garble its numbers. */
  private static Schema decimal(org.apache.avro.Schema type, String field) {
    if (!(type.getLogicalType() instanceof LogicalTypes.Decimal)) {
      throw new UnusableSchemaException(
          "The decimal of the field " + MessageText.value(field) + " is invalid.",
          "Give it a precision above 0 that its bytes can hold, and a scale from 0 to that.");
    }
    LogicalTypes.Decimal decimal = (LogicalTypes.Decimal) type.getLogicalType();
    return Schema.decimalOf(decimal.getPrecision(), decimal.getScale());
  }

  private static void requireAny(List<?> parts, String lack) {
    if (parts.isEmpty()) {
      throw new UnusableSchemaException(
          lack + ", which CDAP does not allow.", "Add one, or remove the type.");
    }
  }
}
