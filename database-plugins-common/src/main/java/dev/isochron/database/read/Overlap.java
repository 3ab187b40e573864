package dev.isochron.database.read;

import dev.isochron.database.dialect.Connector;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.fault.Fault;
import dev.isochron.database.fault.PropertyNames;
import dev.isochron.values.ValueListener;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import javax.annotation.Nullable;

/** What the splits of an incremental run must know to tell new rows from those of earlier runs. */
final class Overlap implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The run itself will report these rows' values. */
  private static final ValueListener UNHEARD =
      new ValueListener() {
        @Override
        public void truncated(String column) {}

        @Override
        public void invalid(String column) {}

        @Override
        public void emptied(String column) {}
      };

  final Increment increment;

  /** Rows from here on, and those with NULL, are remembered for the next run. Null for all. */
  @Nullable final BigDecimal nextStart;

  /** Given if a row of the last overlap may be an old one though no digest knows it. */
  @Nullable final Repeat unrecognised;

  /** The mark of a run that may have delivered its rows, and did not save it. */
  @Nullable final Increment unfinished;

  Overlap(
      Increment increment,
      @Nullable BigDecimal nextStart,
      @Nullable Repeat unrecognised,
      @Nullable Increment unfinished) {
    this.increment = increment;
    this.nextStart = nextStart;
    this.unrecognised = unrecognised;
    this.unfinished = unfinished;
  }

  /** Counts the rows of the last overlap, if they have no key, on a connection of its own. */
  static Overlap of(
      ReadPlan plan, Increment increment, Window window, Database database, Connector connector) {
    RowDigests known = Optional.ofNullable(increment.after).flatMap(Mark::overlap).orElse(null);
    String why = null;
    if (known != null && !known.isKnown()) {
      why =
          String.format(
              Locale.ROOT,
              "more than %,d of them are near the mark or have NULL",
              RowDigests.MOST_ROWS);
    } else if (known != null
        && increment.column.key.isEmpty()
        && haveChanged(plan, increment, known, database, connector)) {
      why =
          "they have no primary key, and some near the mark have changed or gone while others have come";
    }
    Repeat unrecognised =
        why == null
            ? null
            : Repeat.possible(
                Fault.of(
                    "Nothing tells which rows of "
                        + increment.table()
                        + " an earlier run has read: "
                        + why
                        + ".",
                    "Load them with operationName=upsert, or set incrementalLookback=0 to read only those above the mark.",
                    PropertyNames.INCREMENTAL_LOOKBACK));
    return new Overlap(
        increment, window.mark.overlapStart().orElse(null), unrecognised, plan.unfinished);
  }

  /** A changed row looks like a new one, as does every row of a query that returns the time. */
  private static boolean haveChanged(
      ReadPlan plan,
      Increment increment,
      RowDigests known,
      Database database,
      Connector connector) {
    if (known.rows().length == 0) {
      return false;
    }
    IncrementalColumn column = increment.column;
    BigDecimal start =
        Optional.ofNullable(increment.after).flatMap(Mark::overlapStart).orElse(null);
    Condition rows =
        column.orNull(
            database,
            column
                .above(database, ">=", start)
                .and(column.upTo(database, increment.bound(database.dialect().types()))));
    Split lastOverlap =
        new Split(Condition.ALWAYS, rows, null, new Overlap(increment, start, null, null));
    try (RowReader reader = RowReader.open(connector.open(), plan, lastOverlap, UNHEARD)) {
      long others = 0;
      for (Row row = reader.next(); row != null; row = reader.next()) {
        others += row.isFor(false) ? 1 : 0;
      }
      return others > 0 && reader.overlap().rows().length - others < known.rows().length;
    }
  }
}
