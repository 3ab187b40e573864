package dev.isochron.schema.text;

import dev.isochron.schema.file.Style;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Where a delimited file's table begins, and which of its cells is which field. */
final class Grid {
  final Separator separator;

  /** The line of the header, or of the first row if there is none. */
  final int firstLine;

  final boolean hasHeader;

  /** The cells of each row. Those that are neither a field's nor excluded must be empty. */
  final int width;

  private final int[] cellOfField;

  /** The cells that are a field's, or are excluded. */
  private final BitSet isKnown;

  Grid(
      Separator separator,
      int firstLine,
      boolean hasHeader,
      int width,
      int[] cellOfField,
      BitSet excluded) {
    this.separator = separator;
    this.firstLine = firstLine;
    this.hasHeader = hasHeader;
    this.width = width;
    this.cellOfField = cellOfField;
    isKnown = excluded.get(0, width);
    IntStream.of(cellOfField).forEach(isKnown::set);
  }

  /** With the definition's columns in their order. */
  static Grid inOrder(
      Separator separator, int firstLine, boolean hasHeader, int columns, BitSet excluded) {
    int[] cellOfField =
        IntStream.iterate(excluded.nextClearBit(0), cell -> excluded.nextClearBit(cell + 1))
            .limit(columns)
            .toArray();
    int width = excluded.nextClearBit(cellOfField[columns - 1] + 1);
    return new Grid(separator, firstLine, hasHeader, width, cellOfField, excluded);
  }

  /**
   * Some programs end each row, or only the header, with a delimiter. Adopts the width of the
   * sampled rows if they all have the same.
   */
  Grid fittedTo(List<List<String>> rows) {
    int needed = isKnown.length();
    boolean agree =
        separator.style == Style.SPREADSHEET
            && !rows.isEmpty()
            && rows.stream()
                .allMatch(
                    row ->
                        row.size() == rows.get(0).size()
                            && row.size() >= needed
                            && !strayCellOf(row).isPresent());
    return agree
        ? new Grid(separator, firstLine, hasHeader, rows.get(0).size(), cellOfField, isKnown)
        : this;
  }

  /** The first cell that has a value, belongs to no field, and is not excluded. */
  OptionalInt strayCellOf(List<String> row) {
    return IntStream.range(0, row.size())
        .filter(cell -> !isKnown.get(cell) && !Cells.isBlank(row.get(cell)))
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
}
