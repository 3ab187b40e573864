package dev.isochron.database.read.incremental;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.DigestSet;
import dev.isochron.database.mapping.RowHasher;
import dev.isochron.database.read.split.NumberLine;
import dev.isochron.fault.Fault;
import dev.isochron.fault.MessageText;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.source.SourceRecord;
import dev.isochron.values.Names;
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
public final class OverlapFilter {
  private final Overlap overlap;
  private final IncrementalRead increment;
  private final ColumnMapping<?>[] mappings;
  private final int position;
  private final int[] rowColumns;
  private final int[] keyColumns;
  private final RowHasher digest = new RowHasher();
  private final DigestSet knownRows;
  private final DigestSet knownKeys;
  @Nullable private final BigDecimal lookbackStart;
  @Nullable private final RepeatedRow afterUnfinishedRun;
  private final LongStream.Builder rows = LongStream.builder();
  private final LongStream.Builder keys = LongStream.builder();
  private long remembered;

  /** The mappings are those of the result's columns, with null for any that is not read. */
  public OverlapFilter(Overlap overlap, List<String> names, ColumnMapping<?>[] mappings) {
    this.overlap = overlap;
    this.mappings = mappings;
    increment = overlap.increment;
    lookbackStart = increment.lookbackStart();
    position = names.indexOf(increment.column().name());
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
    OverlapDigests known =
        Optional.ofNullable(increment.after)
            .flatMap(Watermark::overlap)
            .orElse(OverlapDigests.UNKNOWN);
    knownRows = new DigestSet(known.rows());
    knownKeys = new DigestSet(known.keys());
    afterUnfinishedRun = overlap.unfinished == null ? null : unfinishedRun(overlap.unfinished);
  }

  private RepeatedRow unfinishedRun(IncrementalRead unfinished) {
    return RepeatedRow.possible(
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

  private static String valueOf(IncrementalRead start) {
    return MessageText.value(
        Optional.ofNullable(start.after).flatMap(Watermark::value).orElse(null));
  }

  /** Makes the row of these column values, unless nobody needs it. */
  @Nullable
  public SourceRecord pass(Object[] values, Supplier<SourceRecord> row) {
    BigDecimal point =
        values[position] == null
            ? null
            : NumberLine.pointOf(mappings[position].kind(), values[position]).orElse(null);
    if (!isBelow(point, overlap.nextStart) && ++remembered <= OverlapDigests.MOST_ROWS) {
      rows.add(digest.of(rowColumns, mappings, values));
      if (keyColumns.length > 0) {
        keys.add(digest.of(keyColumns, mappings, values));
      }
    }
    Watermark watermark = increment.after;
    if (watermark == null || (point != null && !isAtOrBelow(point, increment.afterPoint))) {
      return asNew(point, row);
    }
    if (!watermark.overlap().isPresent() || isBelow(point, watermark.overlapStart().orElse(null))) {
      return outsideTheOverlap(point, row);
    }
    if (knownRows.take(digest.of(rowColumns, mappings, values))) {
      return null;
    }
    if (keyColumns.length > 0 && knownKeys.contains(digest.of(keyColumns, mappings, values))) {
      return row.get().asRepeat(RepeatedRow.CERTAIN);
    }
    if (overlap.unrecognised == null) {
      return asNew(point, row);
    }
    return increment.expectsLateRows() ? row.get().asRepeat(overlap.unrecognised) : null;
  }

  /** At or below a mark that remembers no such row. */
  @Nullable
  private SourceRecord outsideTheOverlap(@Nullable BigDecimal point, Supplier<SourceRecord> row) {
    if (point == null ? increment.isGiven : isAtOrBelow(point, lookbackStart)) {
      return null;
    }
    return increment.isGiven ? row.get() : row.get().asRepeat(RepeatedRow.CERTAIN);
  }

  private SourceRecord asNew(@Nullable BigDecimal point, Supplier<SourceRecord> row) {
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
  public OverlapDigests remembered() {
    return remembered > OverlapDigests.MOST_ROWS
        ? OverlapDigests.UNKNOWN
        : OverlapDigests.of(rows.build().toArray(), keys.build().toArray());
  }
}
