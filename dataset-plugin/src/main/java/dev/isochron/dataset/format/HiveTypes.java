package dev.isochron.dataset.format;

import dev.isochron.dataset.schema.FieldPath;
import dev.isochron.dataset.schema.Schemas;
import dev.isochron.fields.SchemaTypes;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The types of a file set's columns, as Hive's DDL spells them. */
public final class HiveTypes {
  private final StoredNames names;

  public HiveTypes(FileSetFormat format) {
    names = new StoredNames(format);
  }

  /** Each column's quoted name and type. */
  public Map<String, String> columns(String dataset, Schema row) {
    return members(row.getFields(), FieldPath.of(dataset));
  }

  private Map<String, String> members(List<Schema.Field> fields, FieldPath path) {
    Map<String, String> members = new LinkedHashMap<>();
    Set<String> folded = new HashSet<>();
    for (Schema.Field field : fields) {
      String name = names.of(field.getName(), path.isRow());
      FieldPath fieldPath = path.child(field.getName());
      if (!folded.add(name.toLowerCase(Locale.ROOT))) {
        throw fieldPath.wrongType(
            "differs from another only in case, which Hive ignores",
            "Write it under another name.");
      }
      members.put("`" + name + "`", of(field.getSchema(), fieldPath));
    }
    return members;
  }

  private String of(Schema schema, FieldPath path) {
    Schema type = SchemaTypes.withoutNull(schema);
    switch (type.getType()) {
      case RECORD:
        return struct(type.getFields(), path);
      case ARRAY:
        return "ARRAY<" + of(type.getComponentSchema(), path) + ">";
      case MAP:
        return Schemas.hasTextKeys(type)
            ? "MAP<STRING, " + of(type.getMapSchema().getValue(), path) + ">"
            : "ARRAY<" + struct(AvroSchemas.entryOf(type), path) + ">";
      default:
        if (Schemas.isWideDecimal(type)) {
          throw path.wrongType(
              "has more than the 38 digits of Hive's decimals", "Write it as a string.");
        }
        return simple(type).toUpperCase(Locale.ROOT);
    }
  }

  private String struct(List<Schema.Field> fields, FieldPath path) {
    return members(fields, path).entrySet().stream()
        .map(member -> member.getKey() + ": " + member.getValue())
        .collect(Collectors.joining(", ", "STRUCT<", ">"));
  }

  /** Hive has no time of day, so such a field gets the integer type that stores it. */
  static String simple(Schema type) {
    if (type.getLogicalType() == Schema.LogicalType.DATE) {
      return "date";
    }
    if (type.getLogicalType() == Schema.LogicalType.DECIMAL) {
      return "decimal(" + type.getPrecision() + "," + type.getScale() + ")";
    }
    if (type.getLogicalType() != null && !Schemas.isTimeOfDay(type)) {
      return "timestamp";
    }
    switch (type.getType()) {
      case LONG:
        return "bigint";
      case BYTES:
        return "binary";
      case ENUM:
        return "string";
      default:
        return type.getType().name().toLowerCase(Locale.ROOT);
    }
  }
}
