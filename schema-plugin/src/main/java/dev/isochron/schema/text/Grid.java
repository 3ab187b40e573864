package dev.isochron.schema.text;

import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Where a delimited file's table begins, and which of its cells is which field. */
final class Grid {
  final Separator separator;

  /** That of the header, if there is one. */
  final int firstLine;

  final boolean hasHeader;

  /** The cells of each row. Those that are no field's must be empty. */
  final int width;

  private final int[] cellOfField;
  private final BitSet isField = new BitSet();

  Grid(Separator separator, int firstLine, boolean hasHeader, int width, int[] cellOfField) {
    this.separator = separator;
    this.firstLine = firstLine;
    this.hasHeader = hasHeader;
    this.width = width;
    this.cellOfField = cellOfField;
    IntStream.of(cellOfField).forEach(isField::set);
  }

  /** With the definition's columns in their order. */
  static Grid inOrder(Separator separator, int firstLine, boolean hasHeader, int columns) {
    return new Grid(
        separator, firstLine, hasHeader, columns, IntStream.range(0, columns).toArray());
  }

  /**
   * Some programs end each row in a delimiter, or only the header. Takes the rows' width if they
   * all agree on one.
   */
  Grid fittedTo(List<List<String>> rows) {
    int needed = isField.length();
    boolean agree =
        !rows.isEmpty()
            && rows.stream()
                .allMatch(
                    row ->
                        row.size() == rows.get(0).size()
                            && row.size() >= needed
                            && !strayCellOf(row).isPresent());
    return agree
        ? new Grid(separator, firstLine, hasHeader, rows.get(0).size(), cellOfField)
        : this;
  }

  /** The first that has a value and no field. */
  OptionalInt strayCellOf(List<String> row) {
    return IntStream.range(0, row.size())
        .filter(cell -> !isField.get(cell) && !Cells.isBlank(row.get(cell)))
        .findFirst();
  }

  /** Cells that the row lacks are null. */
  String[] byField(List<String> row) {
    String[] cells = new String[cellOfField.length];
    for (int field = 0; field < cells.length; field++) {
      cells[field] = cellOfField[field] < row.size() ? row.get(cellOfField[field]) : null;
    }
    return cells;
  }

  static boolean isBlank(List<String> row) {
    for (String cell : row) {
      if (!Cells.isBlank(cell)) {
        return false;
      }
    }
    return true;
  }
}
