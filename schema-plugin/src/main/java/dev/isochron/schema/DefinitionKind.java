package dev.isochron.schema;

import dev.isochron.fault.MessageText;
import dev.isochron.schema.avro.AvroFile;
import dev.isochron.schema.columns.ColumnList;
import dev.isochron.schema.definition.DefinitionObject;
import dev.isochron.schema.definition.DefinitionValue;
import dev.isochron.schema.definition.SchemaSource;
import dev.isochron.schema.file.FileFormat;
import dev.isochron.schema.hive.HiveTable;
import dev.isochron.schema.protobuf.ProtobufFile;
import dev.isochron.schema.registry.RegisteredSchema;
import java.util.Arrays;
import java.util.stream.Stream;

/** The kinds of definition. */
public enum DefinitionKind {
  DELIMITED("delimited", FileFormat.DELIMITED),
  FIXED_FULL("fixedFull", FileFormat.FIXED),
  FIXED_SHORT("fixedShort", FileFormat.FIXED),
  AVRO("avro", FileFormat.AVRO),
  HIVE("hive", FileFormat.DELIMITED),
  REGISTRY("registry", FileFormat.AVRO),
  PROTOBUF("protobuf", FileFormat.PROTOBUF);

  /** Used when neither the options nor a file's extension name a format. */
  final FileFormat defaultFormat;

  private final String spelling;

  DefinitionKind(String spelling, FileFormat defaultFormat) {
    this.spelling = spelling;
    this.defaultFormat = defaultFormat;
  }

  static DefinitionKind of(DefinitionValue setting) {
    return Stream.of(values())
        .filter(kind -> kind.spelling.equalsIgnoreCase(setting.text()))
        .findFirst()
        .orElseThrow(
            () ->
                setting
                    .location()
                    .fault(
                        MessageText.value(setting.text()) + " is not a kind.",
                        "Use one of " + Arrays.toString(values()) + "."));
  }

  SchemaSource read(String id, DefinitionObject object) {
    switch (this) {
      case DELIMITED:
        return ColumnList.delimited(id, object);
      case FIXED_FULL:
        return ColumnList.fixedFull(id, object);
      case FIXED_SHORT:
        return ColumnList.fixedShort(id, object);
      case AVRO:
        return new AvroFile(object);
      case HIVE:
        return new HiveTable(id, object);
      case REGISTRY:
        return new RegisteredSchema(object);
      default:
        return new ProtobufFile(object);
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
