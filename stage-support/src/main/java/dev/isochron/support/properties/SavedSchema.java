package dev.isochron.support.properties;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.isochron.fault.PropertyNames;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/**
 * A source's {@code schema} property. Studio's editor knows no millisecond types: once anything in
 * a schema is edited, it saves such a field with no type. Here the field gets its type back.
 */
public final class SavedSchema {
  private final Schema schema;
  private final Set<String> inMillis;

  private SavedSchema(Schema schema, Set<String> inMillis) {
    this.schema = schema;
    this.inMillis = inMillis;
  }

  public static Optional<SavedSchema> of(StageProperties properties) {
    return properties.parsed(
        PropertyNames.SCHEMA,
        "Use a record schema in JSON, or leave it empty to have it inferred.",
        SavedSchema::parse);
  }

  @Nullable
  private static SavedSchema parse(String json) throws IOException {
    JsonObject record = new JsonParser().parse(json).getAsJsonObject();
    Set<String> inMillis = new HashSet<>();
    for (JsonElement element : record.getAsJsonArray("fields")) {
      JsonObject field = element.getAsJsonObject();
      boolean isNullable = String.valueOf(field.get("type")).equals("[null,\"null\"]");
      if (isNullable || !field.has("type")) {
        Schema millis = Schema.of(Schema.LogicalType.TIMESTAMP_MILLIS);
        field.add(
            "type",
            new JsonParser().parse((isNullable ? Schema.nullableOf(millis) : millis).toString()));
        inMillis.add(field.get("name").getAsString());
      }
    }
    Schema schema = Schema.parseJson(record.toString());
    return schema.getType() == Schema.Type.RECORD && schema.getFields() != null
        ? new SavedSchema(schema, inMillis)
        : null;
  }

  /** With a timestamp for each field that had no type. */
  public Schema schema() {
    return schema;
  }

  /** The names of those fields. */
  public Set<String> inMillis() {
    return inMillis;
  }

  /**
   * The schema with its untyped fields filled in. The predicate says which of them are times rather
   * than timestamps.
   */
  public Schema completed(Predicate<String> isTime) {
    Schema time = Schema.of(Schema.LogicalType.TIME_MILLIS);
    List<Schema.Field> fields = new ArrayList<>(schema.getFields());
    fields.replaceAll(
        field ->
            inMillis.contains(field.getName()) && isTime.test(field.getName())
                ? Schema.Field.of(
                    field.getName(),
                    field.getSchema().isNullable() ? Schema.nullableOf(time) : time)
                : field);
    return Schema.recordOf(schema.getRecordName(), fields);
  }

  /** Empty if only the columns can tell its times from its timestamps. */
  public Optional<Schema> ifComplete() {
    return inMillis.isEmpty() ? Optional.of(schema) : Optional.empty();
  }
}
