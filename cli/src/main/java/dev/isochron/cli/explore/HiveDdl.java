package dev.isochron.cli.explore;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.dataset.format.FileSetFormat;
import dev.isochron.dataset.format.HiveTypes;
import dev.isochron.dataset.format.RecordEncoder;
import dev.isochron.dataset.schema.SchemaUnion;
import dev.isochron.dataset.store.Partition;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The statements that make a file set an external table in a Hive metastore. */
final class HiveDdl {
  private HiveDdl() {}

  static String of(FileSetDataset fileSet) {
    String name = fileSet.name();
    if (!fileSet.foreign().isEmpty() || fileSet.contents().layout().isEmpty()) {
      throw new CliException(
          "Dataset '"
              + name
              + "' "
              + (fileSet.foreign().isEmpty()
                  ? "has never been written."
                  : "has partitions that the TimePartitioned sink did not write."));
    }
    FileSetFormat format = fileSet.contents().layout().get().format();
    Schema schema = SchemaUnion.of(name, fileSet.contents().schemas());
    String table = "`" + name.replaceAll("\\W", "_") + "`";
    List<String> lines = new ArrayList<>();
    lines.add("CREATE EXTERNAL TABLE IF NOT EXISTS " + table + " (");
    lines.add(
        new HiveTypes(format)
            .columns(name, schema).entrySet().stream()
                .map(column -> "  " + column.getKey() + " " + column.getValue())
                .collect(Collectors.joining(",\n")));
    lines.add(")");
    lines.add("PARTITIONED BY (" + Sql.list(Partition.KEYS, key -> "`" + key + "` INT") + ")");
    lines.add("STORED AS " + format.name());
    String location = "LOCATION " + text("file://" + fileSet.folder());
    if (format == FileSetFormat.AVRO) {
      // From the columns alone, Hive would take the timestamps to count milliseconds.
      lines.add(location);
      lines.add(
          "TBLPROPERTIES ('avro.schema.literal' = "
              + text(RecordEncoder.exact(name, schema, format).stored().toString())
              + ");");
    } else {
      lines.add(location + ";");
    }
    for (Partition partition : fileSet.partitions().keySet()) {
      String keys =
          Sql.list(
              partition.keys().entrySet(),
              key -> "`" + key.getKey() + "` = '" + key.getValue() + "'");
      lines.add("ALTER TABLE " + table + " ADD IF NOT EXISTS PARTITION (" + keys + ");");
    }
    return String.join("\n", lines);
  }

  /** Hive's shells would split at a semicolon, and expand a dollar. */
  private static String text(String value) {
    return Pattern.compile("['\\\\;$\\p{Cntrl}]")
        .matcher(value)
        .replaceAll(
            found -> Matcher.quoteReplacement("\\%03o".formatted((int) found.group().charAt(0))))
        .transform(escaped -> "'" + escaped + "'");
  }
}
