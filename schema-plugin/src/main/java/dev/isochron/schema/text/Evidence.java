package dev.isochron.schema.text;

import java.util.EnumSet;
import java.util.Set;

/** What a file shows of how one of its columns is written. */
final class Evidence {
  static final Evidence NONE =
      new Evidence(EnumSet.noneOf(Habit.class), EnumSet.noneOf(Habit.class));

  private final Set<Habit> inColumn;
  private final Set<Habit> inFile;

  Evidence(Set<Habit> inColumn, Set<Habit> inFile) {
    this.inColumn = inColumn;
    this.inFile = inFile;
  }

  /** Those of two rivals that the column shows. Another column may have another author. */
  Set<Habit> among(Habit one, Habit other) {
    Set<Habit> shown = EnumSet.of(one, other);
    shown.retainAll(inColumn);
    return shown;
  }

  /** Enough to doubt a reading, and never to choose one. */
  boolean anyColumnShows(Habit habit) {
    return inFile.contains(habit);
  }

  boolean columnShows(Habit habit) {
    return inColumn.contains(habit);
  }
}
