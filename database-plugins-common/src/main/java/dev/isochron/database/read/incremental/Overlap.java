package dev.isochron.database.read.incremental;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.RowReader;
import dev.isochron.database.read.Split;
import dev.isochron.database.read.query.Condition;
import dev.isochron.fault.Fault;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.source.SourceRecord;
import dev.isochron.values.ValueListener;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import javax.annotation.Nullable;

/** What the splits of an incremental run must know to tell new rows from those of earlier runs. */
public final class Overlap implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The run itself will report these rows' values. */
  private static final ValueListener NO_LISTENER =
      new ValueListener() {
        @Override
        public void truncated(String column) {}

        @Override
        public void invalid(String column) {}

        @Override
        public void emptied(String column) {}
      };

  final IncrementalRead increment;

  /** Rows from here on, and those with NULL, are remembered for the next run. Null for all. */
  @Nullable final BigDecimal nextStart;

  /** Given if a row of the last overlap may be an old one though no digest knows it. */
  @Nullable final RepeatedRow unrecognised;

  /** The mark of a run that may have delivered its rows, and did not save it. */
  @Nullable final IncrementalRead unfinished;

  Overlap(
      IncrementalRead increment,
      @Nullable BigDecimal nextStart,
      @Nullable RepeatedRow unrecognised,
      @Nullable IncrementalRead unfinished) {
    this.increment = increment;
    this.nextStart = nextStart;
    this.unrecognised = unrecognised;
    this.unfinished = unfinished;
  }

  /** Counts the rows of the last overlap, if they have no key, on a connection of its own. */
  public static Overlap of(
      ReadPlan plan,
      IncrementalRead increment,
      IncrementalWindow window,
      Database database,
      DatabasePool pool) {
    OverlapDigests known =
        Optional.ofNullable(increment.after).flatMap(Watermark::overlap).orElse(null);
    String why = null;
    if (known != null && !known.isKnown()) {
      why =
          String.format(
              Locale.ROOT,
              "more than %,d of them are near the mark or have NULL",
              OverlapDigests.MOST_ROWS);
    } else if (known != null
        && increment.column.key.isEmpty()
        && haveChanged(plan, increment, known, database, pool)) {
      why =
          "they have no primary key, and some near the mark have changed or gone while others have come";
    }
    RepeatedRow unrecognised =
        why == null
            ? null
            : RepeatedRow.possible(
                Fault.of(
                    "Nothing tells which rows of "
                        + increment.table()
                        + " an earlier run has read: "
                        + why
                        + ".",
                    "Load them with operationName=upsert, or set incrementalLookback=0 to read only those above the mark.",
                    PropertyNames.INCREMENTAL_LOOKBACK));
    return new Overlap(
        increment, window.watermark.overlapStart().orElse(null), unrecognised, plan.unfinished());
  }

  /** A changed row looks like a new one, as does every row of a query that returns the time. */
  private static boolean haveChanged(
      ReadPlan plan,
      IncrementalRead increment,
      OverlapDigests known,
      Database database,
      DatabasePool pool) {
    if (known.rows().length == 0) {
      return false;
    }
    IncrementalColumn column = increment.column;
    BigDecimal start =
        Optional.ofNullable(increment.after).flatMap(Watermark::overlapStart).orElse(null);
    Condition rows =
        column.orNull(
            database,
            column
                .above(database, ">=", start)
                .and(column.upTo(database, increment.bound(database.dialect().types()))));
    Split lastOverlap =
        new Split(Condition.ALWAYS, rows, null, new Overlap(increment, start, null, null));
    try (RowReader reader = RowReader.open(pool.open(), plan, lastOverlap, NO_LISTENER)) {
      long others = 0;
      for (SourceRecord row = reader.next(); row != null; row = reader.next()) {
        others += row.isFor(false) ? 1 : 0;
      }
      return others > 0 && reader.overlap().rows().length - others < known.rows().length;
    }
  }

  public IncrementalRead increment() {
    return increment;
  }
}
