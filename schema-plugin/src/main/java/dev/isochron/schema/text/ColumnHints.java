package dev.isochron.schema.text;

import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** What the rest of a file shows about how the values of one column are written. */
final class ColumnHints {
  static final ColumnHints NONE = new ColumnHints(Collections::emptyMap, 0, false);

  /** See {@link CellRows#isCommaSeparated}. */
  final boolean isCommaSeparated;

  private final Supplier<Map<FormatHint, BitSet>> columnsByHint;
  private final int column;

  /** The supplier reads the whole file, so it is called only for an ambiguous value. */
  ColumnHints(
      Supplier<Map<FormatHint, BitSet>> columnsByHint, int column, boolean isCommaSeparated) {
    this.columnsByHint = columnsByHint;
    this.column = column;
    this.isCommaSeparated = isCommaSeparated;
  }

  /** Which of two conflicting hints this column shows. Other columns may be written differently. */
  Set<FormatHint> among(FormatHint one, FormatHint other) {
    Set<FormatHint> shown = EnumSet.of(one, other);
    shown.removeIf(hint -> !columnShows(hint));
    return shown;
  }

  /** A hint from another column can rule out a guess, but never decides a value. */
  boolean anyColumnShows(FormatHint hint) {
    return columnsByHint.get().containsKey(hint);
  }

  boolean columnShows(FormatHint hint) {
    BitSet columns = columnsByHint.get().get(hint);
    return columns != null && columns.get(column);
  }
}
