package dev.isochron.schema.text;

import dev.isochron.database.fault.Shown;
import dev.isochron.schema.file.ColumnNames;
import dev.isochron.schema.file.FilePlace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javax.annotation.Nullable;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** The rows of a delimited file. */
final class DelimitedRows implements CellRows {
  private final Grid grid;
  private final RowText text;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private final int fields;
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final List<String> header;

  DelimitedRows(Grid grid, RowText text, int fields) throws IOException {
    this.grid = grid;
    this.text = text;
    this.fields = fields;
    parser = grid.separator.parse(text);
    records = parser.iterator();
    List<String> first =
        grid.hasHeader ? Objects.requireNonNull(nextRecord()) : Collections.emptyList();
    first.forEach(name -> names.add(Objects.toString(name, "")));
    header = plain(first);
  }

  @Override
  @Nullable
  public String[] next() throws IOException {
    List<String> cells = nextRecord();
    while (cells != null && !isRow(cells)) {
      cells = nextRecord();
    }
    if (cells == null) {
      return null;
    }
    if (cells.size() != grid.width) {
      throw place()
          .failure(
              "the row has "
                  + cells.size()
                  + (cells.size() == 1 ? " cell" : " cells")
                  + ", and should have "
                  + grid.width
                  + ".",
              cells.size() > grid.width
                  ? "Put a value that holds the delimiter in double quotes."
                  : "Complete the row, or remove it if it is a note or a total.");
    }
    OptionalInt stray = grid.width == fields ? OptionalInt.empty() : grid.strayCellOf(cells);
    if (stray.isPresent()) {
      throw place()
          .failure(
              "cell "
                  + (stray.getAsInt() + 1)
                  + " holds "
                  + Shown.value(cells.get(stray.getAsInt()))
                  + ", and its column has no name.",
              "Remove that column, or name it in the header and the definition.");
    }
    return grid.byField(cells);
  }

  private boolean isRow(List<String> cells) {
    if (grid.width == 1) {
      // Only quotes can tell an empty string from a blank line, and a lone name may be a value.
      return !Grid.isBlank(cells) || "".equals(cells.get(0));
    }
    // Files that were joined repeat their header.
    return !Grid.isBlank(cells) && !isHeaderAgain(cells);
  }

  private boolean isHeaderAgain(List<String> cells) {
    // Nearly every row is told from it by this one look.
    if (cells.size() != header.size()
        || cells.size() < 2
        || !names.contains(Objects.toString(cells.get(1), ""))) {
      return false;
    }
    List<String> again = plain(cells);
    if (!new HashSet<>(again).equals(new HashSet<>(header))) {
      return false;
    }
    if (!again.equals(header)) {
      throw place()
          .failure(
              "the header comes again, with its columns in another order.",
              "Keep the two tables in files of their own.");
    }
    return true;
  }

  /** After a byte order mark, the quotes around the first name are part of it. */
  private static List<String> plain(List<String> cells) {
    return cells.stream()
        .map(cell -> ColumnNames.plain(Objects.toString(cell, "").replace("\"", "")))
        .collect(Collectors.toList());
  }

  @Nullable
  private List<String> nextRecord() throws IOException {
    text.beginRow(grid.firstLine + parser.getCurrentLineNumber());
    try {
      return records.hasNext() ? Arrays.asList(records.next().values()) : null;
    } catch (UncheckedIOException e) {
      if (!(e.getCause() instanceof CSVException)) {
        throw e.getCause();
      }
      throw place()
          .failure(
              text.hasEnded()
                  ? "a quote is never closed."
                  : "a closing quote is followed by more text.",
              "Put the whole value in double quotes, and write each quote inside it twice.");
    }
  }

  @Override
  public FilePlace place() {
    return text.place();
  }

  @Override
  public boolean isCommaSeparated() {
    return grid.separator.isCommaOrNone();
  }
}
