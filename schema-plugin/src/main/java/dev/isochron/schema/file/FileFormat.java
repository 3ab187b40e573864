package dev.isochron.schema.file;

import dev.isochron.schema.DefinitionKind;
import java.util.regex.Pattern;

/** The formats of data files. */
public enum FileFormat {
  DELIMITED,
  FIXED,
  AVRO,
  PROTOBUF;

  private static final Pattern DELIMITED_NAME = Pattern.compile("(?is).*\\.[ctp]sv(\\.gz)?");
  private static final Pattern AVRO_NAME = Pattern.compile("(?is).*\\.avro(\\.gz)?");

  /** By the file's extension where that names a format, else by the definition's kind. */
  public static FileFormat of(String name, DefinitionKind kind) {
    if (DELIMITED_NAME.matcher(name).matches()) {
      return DELIMITED;
    }
    if (AVRO_NAME.matcher(name).matches()) {
      return AVRO;
    }
    switch (kind) {
      case FIXED_FULL:
      case FIXED_SHORT:
        return FIXED;
      case AVRO:
      case REGISTRY:
        return AVRO;
      case PROTOBUF:
        return PROTOBUF;
      default:
        return DELIMITED;
    }
  }
}
