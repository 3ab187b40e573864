package dev.isochron.cli.verify;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.table.Column;
import dev.isochron.values.Kind;
import java.util.Set;
import java.util.UUID;

/**
 * A column on one side.
 *
 * @param declared as the catalog has it, which tells CHAR from ENUM and knows the lengths
 */
record ComparedColumn(Column declared, ColumnMapping<?> mapping) {
  private static final Set<String> PADDED = Set.of("char", "nchar", "bpchar", "character");
  private static final Set<String> JSON = Set.of("json", "jsonb", "super");
  private static final Set<String> UUID = Set.of("uuid", "uniqueidentifier");

  Kind<?> kind() {
    return mapping.kind();
  }

  boolean isText() {
    return kind().isTextual();
  }

  boolean hasOffsets() {
    return Set.of(Kind.OFFSET_TIME, Kind.OFFSET_INSTANT, Kind.ZONED_INSTANT).contains(kind());
  }

  boolean isPadded() {
    return PADDED.contains(declared.typeName()) && declared.length() > 0;
  }

  boolean isJson() {
    return JSON.contains(declared.typeName());
  }

  boolean isUuid() {
    return UUID.contains(declared.typeName());
  }
}
