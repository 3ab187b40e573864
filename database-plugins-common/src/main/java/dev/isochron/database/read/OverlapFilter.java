package dev.isochron.database.read;

import dev.isochron.database.fault.Fault;
import dev.isochron.database.fault.PropertyNames;
import dev.isochron.database.fault.Shown;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.DigestSet;
import dev.isochron.database.mapping.RowDigest;
import dev.isochron.database.table.Names;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.annotation.Nullable;

/**
 * Drops the rows of one split that an earlier run has read, and notes those that the next will
 * meet.
 */
final class OverlapFilter {
  private final Overlap overlap;
  private final Increment increment;
  private final ColumnMapping<?>[] mappings;
  private final int position;
  private final int[] rowColumns;
  private final int[] keyColumns;
  private final RowDigest digest = new RowDigest();
  private final DigestSet knownRows;
  private final DigestSet knownKeys;
  @Nullable private final BigDecimal lookbackStart;
  @Nullable private final Repeat afterUnfinishedRun;
  private final LongStream.Builder rows = LongStream.builder();
  private final LongStream.Builder keys = LongStream.builder();
  private long remembered;

  /** The mappings are those of the result's columns, with null for any that is not read. */
  OverlapFilter(Overlap overlap, List<String> names, ColumnMapping<?>[] mappings) {
    this.overlap = overlap;
    this.mappings = mappings;
    increment = overlap.increment;
    lookbackStart = increment.lookbackStart();
    position = names.indexOf(increment.column());
    rowColumns =
        IntStream.range(0, mappings.length)
            .filter(i -> mappings[i] != null)
            .boxed()
            .sorted(Comparator.comparing(names::get))
            .mapToInt(Integer::intValue)
            .toArray();
    List<String> key = Names.of(increment.column.key);
    keyColumns =
        key.isEmpty()
            ? new int[0]
            : IntStream.concat(key.stream().mapToInt(names::indexOf), IntStream.of(position))
                .toArray();
    RowDigests known =
        Optional.ofNullable(increment.after).flatMap(Mark::overlap).orElse(RowDigests.UNKNOWN);
    knownRows = new DigestSet(known.rows());
    knownKeys = new DigestSet(known.keys());
    afterUnfinishedRun = overlap.unfinished == null ? null : unfinishedRun(overlap.unfinished);
  }

  private Repeat unfinishedRun(Increment unfinished) {
    return Repeat.possible(
        Fault.of(
            "An earlier run read the rows of "
                + increment.table()
                + " up to "
                + valueOf(unfinished)
                + " and ended without saving its mark, so the sinks may have them already.",
            "Look, and set incrementalAfter for one run: to that value if they do, and else to "
                + (increment.afterPoint == null ? "one below every row" : valueOf(increment))
                + ".",
            PropertyNames.INCREMENTAL_AFTER));
  }

  private static String valueOf(Increment start) {
    return Shown.value(Optional.ofNullable(start.after).flatMap(Mark::value).orElse(null));
  }

  /** Makes the row of these column values, unless nobody needs it. */
  @Nullable
  Row pass(Object[] values, Supplier<Row> row) {
    BigDecimal point =
        values[position] == null
            ? null
            : KeyLine.pointOf(mappings[position].kind(), values[position]).orElse(null);
    if (!isBelow(point, overlap.nextStart) && ++remembered <= RowDigests.MOST_ROWS) {
      rows.add(digest.of(rowColumns, mappings, values));
      if (keyColumns.length > 0) {
        keys.add(digest.of(keyColumns, mappings, values));
      }
    }
    Mark mark = increment.after;
    if (mark == null || (point != null && !isAtOrBelow(point, increment.afterPoint))) {
      return asNew(point, row);
    }
    if (!mark.overlap().isPresent() || isBelow(point, mark.overlapStart().orElse(null))) {
      return outsideTheOverlap(point, row);
    }
    if (knownRows.take(digest.of(rowColumns, mappings, values))) {
      return null;
    }
    if (keyColumns.length > 0 && knownKeys.contains(digest.of(keyColumns, mappings, values))) {
      return row.get().asRepeat(Repeat.CERTAIN);
    }
    if (overlap.unrecognised == null) {
      return asNew(point, row);
    }
    return increment.expectsLateRows() ? row.get().asRepeat(overlap.unrecognised) : null;
  }

  /** At or below a mark that remembers no such row. */
  @Nullable
  private Row outsideTheOverlap(@Nullable BigDecimal point, Supplier<Row> row) {
    if (point == null ? increment.isGiven : isAtOrBelow(point, lookbackStart)) {
      return null;
    }
    return increment.isGiven ? row.get() : row.get().asRepeat(Repeat.CERTAIN);
  }

  private Row asNew(@Nullable BigDecimal point, Supplier<Row> row) {
    return afterUnfinishedRun != null
            && overlap.unfinished != null
            && (point == null || isAtOrBelow(point, overlap.unfinished.afterPoint))
        ? row.get().asRepeat(afterUnfinishedRun)
        : row.get();
  }

  private static boolean isBelow(@Nullable BigDecimal point, @Nullable BigDecimal limit) {
    return point != null && limit != null && point.compareTo(limit) < 0;
  }

  private static boolean isAtOrBelow(BigDecimal point, @Nullable BigDecimal limit) {
    return limit != null && point.compareTo(limit) <= 0;
  }

  /** Once, after the last row. */
  RowDigests remembered() {
    return remembered > RowDigests.MOST_ROWS
        ? RowDigests.UNKNOWN
        : RowDigests.of(rows.build().toArray(), keys.build().toArray());
  }
}
