package dev.isochron.schema.file;

import java.util.Optional;
import java.util.regex.Pattern;

/** The formats of data files. */
public enum FileFormat {
  DELIMITED,
  FIXED,
  AVRO,
  PROTOBUF;

  private static final Pattern DELIMITED_NAME = Pattern.compile("(?is).*\\.[ctp]sv(\\.gz)?");
  private static final Pattern AVRO_NAME = Pattern.compile("(?is).*\\.avro(\\.gz)?");

  /** Empty if the file's extension names no format. */
  public static Optional<FileFormat> ofExtension(String name) {
    if (DELIMITED_NAME.matcher(name).matches()) {
      return Optional.of(DELIMITED);
    }
    return AVRO_NAME.matcher(name).matches() ? Optional.of(AVRO) : Optional.empty();
  }
}
