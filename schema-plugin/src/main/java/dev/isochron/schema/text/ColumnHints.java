package dev.isochron.schema.text;

import java.util.EnumSet;
import java.util.Set;

/** What a file shows of how one of its columns is written. */
final class ColumnHints {
  static final ColumnHints NONE =
      new ColumnHints(EnumSet.noneOf(FormatHint.class), EnumSet.noneOf(FormatHint.class));

  private final Set<FormatHint> inColumn;
  private final Set<FormatHint> inFile;

  ColumnHints(Set<FormatHint> inColumn, Set<FormatHint> inFile) {
    this.inColumn = inColumn;
    this.inFile = inFile;
  }

  /** Those of two rivals that the column shows. Another column may have another author. */
  Set<FormatHint> among(FormatHint one, FormatHint other) {
    Set<FormatHint> shown = EnumSet.of(one, other);
    shown.retainAll(inColumn);
    return shown;
  }

  /** Enough to doubt a reading, and never to choose one. */
  boolean anyColumnShows(FormatHint hint) {
    return inFile.contains(hint);
  }

  boolean columnShows(FormatHint hint) {
    return inColumn.contains(hint);
  }
}
