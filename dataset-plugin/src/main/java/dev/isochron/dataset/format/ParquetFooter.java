package dev.isochron.dataset.format;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.isochron.dataset.schema.Schemas;
import dev.isochron.fields.SchemaTypes;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The footer metadata that Spark and Hive need to read a Parquet file with their defaults. */
final class ParquetFooter {
  private static final StoredNames NAMES = new StoredNames(FileSetFormat.PARQUET);

  private ParquetFooter() {}

  static Map<String, String> of(Schema row) {
    Map<String, String> footer = new HashMap<>();
    // These say that the calendar is proleptic. Spark would refuse old dates, and Hive shift them.
    footer.put("org.apache.spark.version", "3.0.0");
    footer.put("writer.date.proleptic", "true");
    // Spark refuses a file with a type that it lacks, unless the footer has a Spark schema.
    if (Schemas.holds(row, type -> Schemas.isTimeOfDay(type) || Schemas.isWideDecimal(type))) {
      footer.put(
          "org.apache.spark.sql.parquet.row.metadata", struct(row.getFields(), true).toString());
    }
    return footer;
  }

  private static JsonElement sparkType(Schema schema) {
    Schema type = SchemaTypes.withoutNull(schema);
    switch (type.getType()) {
      case RECORD:
        return struct(type.getFields(), false);
      case ARRAY:
        return array(sparkType(type.getComponentSchema()));
      case MAP:
        return map(type);
      default:
        return new JsonPrimitive(simple(type));
    }
  }

  private static JsonElement struct(List<Schema.Field> fields, boolean isTopLevel) {
    JsonArray members = new JsonArray();
    for (Schema.Field field : fields) {
      JsonObject member = new JsonObject();
      member.addProperty("name", NAMES.of(field.getName(), isTopLevel));
      member.add("type", sparkType(field.getSchema()));
      member.addProperty("nullable", true);
      member.add("metadata", new JsonObject());
      members.add(member);
    }
    return complex("struct", "fields", members);
  }

  private static JsonElement array(JsonElement elements) {
    JsonObject array = complex("array", "elementType", elements);
    array.addProperty("containsNull", true);
    return array;
  }

  private static JsonElement map(Schema type) {
    if (!Schemas.hasTextKeys(type)) {
      return array(struct(AvroSchemas.entryOf(type), false));
    }
    JsonObject map = complex("map", "valueType", sparkType(type.getMapSchema().getValue()));
    map.addProperty("keyType", "string");
    map.addProperty("valueContainsNull", true);
    return map;
  }

  private static JsonObject complex(String kind, String part, JsonElement value) {
    JsonObject type = new JsonObject();
    type.addProperty("type", kind);
    type.add(part, value);
    return type;
  }

  private static String simple(Schema type) {
    return Schemas.isWideDecimal(type)
        ? "binary"
        : HiveTypes.simple(type).replaceFirst("^int$", "integer").replace("bigint", "long");
  }
}
