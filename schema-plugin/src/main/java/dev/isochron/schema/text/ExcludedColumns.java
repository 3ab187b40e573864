package dev.isochron.schema.text;

import dev.isochron.schema.file.ColumnNames;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The columns of a delimited file that are left out on purpose, by name or by position. */
final class ExcludedColumns {
  private final Set<String> wanted;

  ExcludedColumns(List<String> wanted) {
    this.wanted = wanted.stream().map(ColumnNames::plain).collect(Collectors.toSet());
  }

  /** Their cells under this header, which is empty if the file has none. */
  BitSet under(List<String> header) {
    BitSet cells = new BitSet();
    for (String each : wanted) {
      boolean isName = false;
      for (int cell = 0; cell < header.size(); cell++) {
        if (each.equals(ColumnNames.plain(Objects.toString(header.get(cell), "")))) {
          cells.set(cell);
          isName = true;
        }
      }
      if (!isName && each.matches("[1-9]\\d{0,4}")) {
        cells.set(Integer.parseInt(each) - 1);
      }
    }
    return cells;
  }
}
