package dev.isochron.schema;

import dev.isochron.fault.MessageText;
import dev.isochron.schema.avro.AvroFile;
import dev.isochron.schema.columns.ColumnList;
import dev.isochron.schema.definition.DefinitionObject;
import dev.isochron.schema.definition.DefinitionValue;
import dev.isochron.schema.definition.SchemaSource;
import dev.isochron.schema.hive.HiveTable;
import dev.isochron.schema.protobuf.ProtobufFile;
import dev.isochron.schema.registry.RegisteredSchema;
import java.util.Arrays;
import java.util.stream.Stream;

/** The kinds of definition. */
public enum DefinitionKind {
  DELIMITED("delimited"),
  FIXED_FULL("fixedFull"),
  FIXED_SHORT("fixedShort"),
  AVRO("avro"),
  HIVE("hive"),
  REGISTRY("registry"),
  PROTOBUF("protobuf");

  private final String spelling;

  DefinitionKind(String spelling) {
    this.spelling = spelling;
  }

  static DefinitionKind of(DefinitionValue setting) {
    return Stream.of(values())
        .filter(kind -> kind.spelling.equalsIgnoreCase(setting.text()))
        .findFirst()
        .orElseThrow(
            () ->
                setting
                    .place()
                    .fault(
                        MessageText.value(setting.text()) + " is not a kind.",
                        "Use one of " + Arrays.toString(values()) + "."));
  }

  SchemaSource read(String id, DefinitionObject keys) {
    switch (this) {
      case DELIMITED:
        return ColumnList.delimited(id, keys);
      case FIXED_FULL:
        return ColumnList.fixedFull(id, keys);
      case FIXED_SHORT:
        return ColumnList.fixedShort(id, keys);
      case AVRO:
        return new AvroFile(keys);
      case HIVE:
        return new HiveTable(id, keys);
      case REGISTRY:
        return new RegisteredSchema(keys);
      default:
        return new ProtobufFile(keys);
    }
  }

  /** Whether its schema can be had with no file and no server. */
  public boolean listsItsColumns() {
    return this == DELIMITED || this == FIXED_FULL || this == FIXED_SHORT;
  }

  @Override
  public String toString() {
    return spelling;
  }
}
