package dev.isochron.schema.text;

import dev.isochron.fault.FaultException;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.SchemaProperty;
import dev.isochron.schema.file.ColumnNames;
import dev.isochron.schema.file.FileLocation;
import dev.isochron.schema.file.FileOptions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A definition's columns, and what they say about whether a line is a row. */
final class TextColumns {
  final ColumnNames names;
  private final List<TextColumn> columns;

  TextColumns(ResolvedSchema resolved, FileOptions options) {
    names = new ColumnNames(resolved.schema());
    columns =
        resolved.schema().getFields().stream()
            .map(field -> new TextColumn(field, resolved, options))
            .collect(Collectors.toList());
  }

  int count() {
    return columns.size();
  }

  TextColumn get(int field) {
    return columns.get(field);
  }

  boolean areAllStrings() {
    return columns.stream().allMatch(TextColumn::isString);
  }

  /** Whether any cell is a valid value of its field's type. String fields do not count. */
  boolean recognize(String[] cells) {
    return IntStream.range(0, cells.length).anyMatch(field -> get(field).recognizes(cells[field]));
  }

  /** Lines above a header are dropped, so none may be a row. */
  void refuseIfRow(String[] cells, FileLocation location, int headerLine) {
    long filled = Stream.of(cells).filter(cell -> !Cells.isBlank(cell)).count();
    if (filled * 2 > cells.length && (areAllStrings() || recognize(cells))) {
      throw location.failure(
          "it could be a row, but stands above the header in line " + headerLine + ".",
          "Remove one of the two, or set header to none if both are rows.",
          SchemaProperty.HEADER);
    }
  }

  /** For a line that has some of the definition's names, or more than all. */
  FaultException wrongHeader(List<String> cells, FileLocation location, boolean canExclude) {
    Set<Integer> found = new HashSet<>();
    List<String> extra = new ArrayList<>();
    for (String cell : cells) {
      OptionalInt field = names.fieldOf(cell);
      if (!Cells.isBlank(cell) && !(field.isPresent() && found.add(field.getAsInt()))) {
        extra.add(field.isPresent() ? cell + " (again)" : cell);
      }
    }
    List<String> missing =
        IntStream.range(0, count())
            .filter(field -> !found.contains(field))
            .mapToObj(names::nameOf)
            .collect(Collectors.toList());
    if (canExclude && missing.isEmpty()) {
      return location.failure(
          ColumnNames.differences("the header", missing, extra),
          "Add to the definition what is to be read, and name the rest in excludeColumns.",
          SchemaProperty.EXCLUDE_COLUMNS);
    }
    return location.failure(
        ColumnNames.differences("the header", missing, extra),
        cells.size() == count()
            ? "Correct the file or the definition, or set header to ignore to take the columns in their order."
            : "Correct the file or the definition, or set header to none if this line is a row.",
        SchemaProperty.HEADER);
  }
}
