package dev.isochron.cli.explore;

import dev.isochron.dataset.schema.SchemaUnion;
import dev.isochron.dataset.schema.Schemas;
import dev.isochron.dataset.store.Partition;
import dev.isochron.fields.SchemaTypes;
import io.cdap.cdap.api.data.schema.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;

/** The SQL that shows a dataset's files under its own name, with its fields' own names. */
final class DatasetView {

  private DatasetView() {}

  static String definition(String name, Map<Schema, List<Path>> files, boolean isPartitioned) {
    Schema all = SchemaUnion.of(name, files.keySet());
    List<String> selects = new ArrayList<>();
    files.forEach((written, paths) -> selects.add(select(written, all, paths, isPartitioned)));
    return "CREATE VIEW %s (%s) AS %s"
        .formatted(
            Sql.name(name),
            Sql.list(columnNames(all, isPartitioned), Sql::name),
            String.join(" UNION ALL ", selects));
  }

  /** SQL ignores case, and a field may have a partition key's name. */
  private static List<String> columnNames(Schema row, boolean isPartitioned) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> names = new ArrayList<>(Schemas.namesOf(row));
    taken.addAll(names);
    if (isPartitioned) {
      Partition.KEYS.forEach(key -> names.add(taken.contains(key) ? "partition_" + key : key));
    }
    return distinct(names);
  }

  private static List<String> distinct(List<String> names) {
    Set<String> reserved = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Set<String> given = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    reserved.addAll(names);
    List<String> distinct = new ArrayList<>();
    for (String name : names) {
      String free = name;
      for (int number = 2;
          given.contains(free) || (number > 2 && reserved.contains(free));
          number++) {
        free = name + "_" + number;
      }
      given.add(free);
      distinct.add(free);
    }
    return distinct;
  }

  private static String select(
      Schema written, Schema all, List<Path> files, boolean isPartitioned) {
    List<String> values = fieldValues(written, all, index -> "c" + index, 0);
    String options = "hive_partitioning = false";
    if (isPartitioned) {
      Partition.KEYS.forEach(key -> values.add(Sql.name(key)));
      options =
          "hive_partitioning = true, hive_types = {"
              + Sql.list(Partition.KEYS, key -> Sql.text(key) + ": INTEGER")
              + "}";
    }
    return "SELECT %s FROM read_parquet([%s], %s) AS files(%s)"
        .formatted(
            String.join(", ", values),
            Sql.list(files, file -> Sql.text(file.toString())),
            options,
            Sql.numbered(written.getFields().size()));
  }

  /** Rebuilds a nested value with its fields' own names, and those that its file lacks. */
  private static String value(String stored, Schema writtenOrNull, Schema wantedOrNull, int depth) {
    Schema written = SchemaTypes.withoutNull(writtenOrNull);
    Schema wanted = SchemaTypes.withoutNull(wantedOrNull);
    String each = "e" + depth;
    return switch (written.getType()) {
      case RECORD -> record(stored, written, wanted, depth);
      case ARRAY ->
          "list_transform(%s, lambda %s: %s)"
              .formatted(
                  stored,
                  each,
                  value(
                      each, written.getComponentSchema(), wanted.getComponentSchema(), depth + 1));
      case MAP -> {
        Map.Entry<Schema, Schema> from = written.getMapSchema();
        Map.Entry<Schema, Schema> to = wanted.getMapSchema();
        yield "map_from_entries(list_transform(%s, lambda %s: {'key': %s, 'value': %s}))"
            .formatted(
                Schemas.hasTextKeys(written) ? "map_entries(" + stored + ")" : stored,
                each,
                value(member(each, 0), from.getKey(), to.getKey(), depth + 1),
                value(member(each, 1), from.getValue(), to.getValue(), depth + 1));
      }
      default -> stored;
    };
  }

  private static String record(String stored, Schema written, Schema wanted, int depth) {
    List<String> shown = distinct(Schemas.namesOf(wanted));
    List<String> members = new ArrayList<>();
    for (String value : fieldValues(written, wanted, index -> member(stored, index), depth)) {
      members.add(Sql.text(shown.get(members.size())) + ": " + value);
    }
    return "CASE WHEN " + stored + " IS NOT NULL THEN {" + String.join(", ", members) + "} END";
  }

  /** The SQL for each wanted field, given that for the stored field at an index. */
  private static List<String> fieldValues(
      Schema written, Schema wanted, IntFunction<String> storedAt, int depth) {
    List<String> names = Schemas.namesOf(written);
    List<String> values = new ArrayList<>();
    for (Schema.Field field : wanted.getFields()) {
      int index = names.indexOf(field.getName());
      if (index < 0) {
        values.add("NULL");
      } else {
        Schema stored = written.getFields().get(index).getSchema();
        values.add(value(storedAt.apply(index), stored, field.getSchema(), depth));
      }
    }
    return values;
  }

  private static String member(String struct, int index) {
    return "struct_extract_at(" + struct + ", " + (index + 1) + ")";
  }
}
