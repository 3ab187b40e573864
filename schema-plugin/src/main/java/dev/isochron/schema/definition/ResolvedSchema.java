package dev.isochron.schema.definition;

import dev.isochron.fields.FieldCodec;
import dev.isochron.values.DataType;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** A loaded definition: its record schema, and the details that CDAP's types cannot express. */
public final class ResolvedSchema implements Serializable {
  private final Schema schema;
  private final Map<String, DataType> columnTypes = new HashMap<>();
  private final Map<String, Integer> widths = new HashMap<>();
  private final Map<String, Integer> fieldNumbers = new HashMap<>();
  @Nullable private String avroSchema;
  @Nullable private MessageType messageType;

  public ResolvedSchema(Schema schema) {
    this.schema = schema;
  }

  /** By field, a narrower type than its schema's: fewer bits, a length, or no zone. */
  public ResolvedSchema withColumnTypes(Map<String, DataType> types) {
    columnTypes.putAll(types);
    return this;
  }

  public ResolvedSchema withWidths(Map<String, Integer> byField) {
    widths.putAll(byField);
    return this;
  }

  public ResolvedSchema withFieldNumbers(Map<String, Integer> byPath) {
    fieldNumbers.putAll(byPath);
    return this;
  }

  public ResolvedSchema withAvroSchema(String json) {
    avroSchema = json;
    return this;
  }

  public ResolvedSchema withMessageType(MessageType type) {
    messageType = type;
    return this;
  }

  /** For a definition in Avro, whose defaults and aliases say how to read older files. */
  public Optional<String> avroSchema() {
    return Optional.ofNullable(avroSchema);
  }

  public Optional<MessageType> messageType() {
    return Optional.ofNullable(messageType);
  }

  public Schema schema() {
    return schema;
  }

  /** The column for a field. Empty for a nested one. */
  public Optional<DataType> columnTypeOf(Schema.Field field) {
    DataType narrow = columnTypes.get(field.getName());
    return narrow == null
        ? FieldCodec.of(field.getSchema()).map(FieldCodec::type)
        : Optional.of(narrow);
  }

  /** The characters that a field takes in a fixed-width line. */
  public Optional<Integer> widthOf(String field) {
    return Optional.ofNullable(widths.get(field));
  }

  /** A Protobuf field's number. The path has dots between the names of nested fields. */
  public Optional<Integer> numberOf(String path) {
    return Optional.ofNullable(fieldNumbers.get(path));
  }

  /** Turns any text into a record name that Avro accepts. */
  public static String recordName(String text) {
    String name = text.replaceAll("\\W", "_");
    return name.matches("[A-Za-z_].*")
            && Stream.of(Schema.Type.values()).noneMatch(type -> type.name().equalsIgnoreCase(name))
        ? name
        : "_" + name;
  }
}
