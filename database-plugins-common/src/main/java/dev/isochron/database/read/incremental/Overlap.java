package dev.isochron.database.read.incremental;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.query.Condition;
import dev.isochron.database.table.Column;
import dev.isochron.fault.Fault;
import dev.isochron.fault.PropertyNames;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.annotation.Nullable;

/** What the splits of an incremental run must know to tell new rows from those of earlier runs. */
public final class Overlap implements Serializable {
  final IncrementalRead increment;

  /** Rows from here on, and those with NULL, are remembered for the next run. Null for all. */
  @Nullable final BigDecimal nextStart;

  /** Set if a row in the last overlap that matches no digest could still be an old one. */
  @Nullable final RowHistory unrecognised;

  /** The watermark of a run that may have delivered its rows, and did not save it. */
  @Nullable final IncrementalRead unfinished;

  Overlap(
      IncrementalRead increment,
      @Nullable BigDecimal nextStart,
      @Nullable RowHistory unrecognised,
      @Nullable IncrementalRead unfinished) {
    this.increment = increment;
    this.nextStart = nextStart;
    this.unrecognised = unrecognised;
    this.unfinished = unfinished;
  }

  /** Reads the rows that meet a condition, on a connection of its own. */
  @FunctionalInterface
  public interface Reader {
    Recount recount(Condition rows, Overlap overlap);
  }

  /** How many rows there are, and how many of them no digest knows. */
  public static final class Recount {
    private final long all;
    private final long unknown;

    public Recount(long all, long unknown) {
      this.all = all;
      this.unknown = unknown;
    }
  }

  /**
   * If the rows have no key, this reads those of the last overlap, to learn whether any has
   * changed.
   */
  public static Overlap of(
      IncrementalRead increment,
      @Nullable IncrementalRead unfinished,
      IncrementalWindow window,
      Database database,
      Reader reader) {
    OverlapDigests known =
        Optional.ofNullable(increment.after).flatMap(Watermark::overlap).orElse(null);
    String why = null;
    if (known != null && !known.isKnown()) {
      why =
          String.format(
              Locale.ROOT,
              "more than %,d of them are near the watermark or have NULL",
              OverlapDigests.MOST_ROWS);
    } else if (known != null
        && increment.column.key.isEmpty()
        && haveChanged(increment, known, database, reader)) {
      why =
          "they have no primary key, and some near the watermark have changed or gone while others have come";
    }
    RowHistory unrecognised =
        why == null
            ? null
            : RowHistory.unknown(
                Fault.of(
                    "Nothing tells which rows of "
                        + increment.table()
                        + " an earlier run has read: "
                        + why
                        + ".",
                    "Load them with {operationName=upsert}, or set {incrementalLookback=0} to read only those above the watermark.",
                    PropertyNames.INCREMENTAL_LOOKBACK));
    return new Overlap(
        increment, window.watermark.overlapStart().orElse(null), unrecognised, unfinished);
  }

  /** A changed row looks like a new one, as does every row of a query that returns the time. */
  private static boolean haveChanged(
      IncrementalRead increment, OverlapDigests known, Database database, Reader reader) {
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
    Recount found = reader.recount(rows, new Overlap(increment, start, null, null));
    return found.unknown > 0 && found.all - found.unknown < known.rows().length;
  }

  /** The columns that a split must read, whether or not they feed a field. */
  public List<Column> columns() {
    List<Column> columns = new ArrayList<>(increment.column.key);
    columns.add(increment.column.column);
    return columns;
  }
}
