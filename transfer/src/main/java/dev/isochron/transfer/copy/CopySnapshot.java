package dev.isochron.transfer.copy;

import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.read.MultiTableSnapshot;
import dev.isochron.database.table.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** Takes the one moment at which a copy reads its tables. */
final class CopySnapshot {
  private static final long ROWS_WORTH_A_CONNECTION = 50_000;

  private CopySnapshot() {}

  /** Only the tables that have ranges, to be read whole, are locked in any way. */
  static MultiTableSnapshot take(
      DatabasePool from,
      List<PlannedTable> tables,
      Map<PlannedTable, List<RangeCopy>> ranges,
      int connections) {
    List<Table> large =
        tables.stream()
            .filter(table -> isLarge(table, ranges.get(table)))
            .sorted(Comparator.comparingLong(table -> -table.copy.estimatedRows))
            .map(table -> table.copy.source)
            .collect(Collectors.toList());
    return MultiTableSnapshot.take(
        from,
        tables.stream().map(table -> table.copy.source).collect(Collectors.toList()),
        tables.stream()
            .filter(ranges::containsKey)
            .map(PlannedTable::read)
            .collect(Collectors.toList()),
        large,
        connections);
  }

  private static boolean isLarge(PlannedTable table, @Nullable List<RangeCopy> ranges) {
    return ranges != null
        && (ranges.size() > 1 || table.copy.estimatedRows >= ROWS_WORTH_A_CONNECTION);
  }
}
