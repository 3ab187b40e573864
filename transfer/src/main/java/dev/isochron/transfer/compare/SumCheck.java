package dev.isochron.transfer.compare;

import dev.isochron.database.read.ResultRow;
import dev.isochron.database.read.RowReader;
import dev.isochron.values.UnfitValueException;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.OptionalLong;

/**
 * Finds two tables equal from the sums of their rows' hashes, with no disk and no sort. The key is
 * random, so no data can be made to collide.
 */
final class SumCheck {
  private static final SecureRandom RANDOM = new SecureRandom();

  private final long key0 = RANDOM.nextLong();
  private final long key1 = RANDOM.nextLong();
  private final BothSides<OpenTable> tables;
  private final ColumnPlan plan;

  SumCheck(BothSides<OpenTable> tables, ColumnPlan plan) {
    this.tables = tables;
    this.plan = plan;
  }

  /** The number of rows in each, or empty unless they are equal. */
  OptionalLong equalRows() throws IOException {
    BothSides<RowSum> sums = ParallelReads.of(tables, this::sum);
    return sums.from().matches(sums.to())
        ? OptionalLong.of(sums.from().rows())
        : OptionalLong.empty();
  }

  private RowSum sum(Side side) throws IOException {
    CellForm[] forms = plan.forms.stream().map(pair -> pair.on(side)).toArray(CellForm[]::new);
    RowSum sum = new RowSum(key0, key1);
    try (RowReader reader = tables.on(side).read(plan.names.on(side))) {
      reader.header().requirePlannedKinds();
      for (ResultRow row = reader.next(); row != null; row = reader.next()) {
        ParallelReads.stopIfInterrupted();
        add(row, forms, side, sum);
      }
    }
    return sum;
  }

  private static void add(ResultRow row, CellForm[] forms, Side side, RowSum sum) {
    for (int i = 0; i < forms.length; i++) {
      try {
        sum.value(forms[i].summed(row.get(i)));
      } catch (UnfitValueException e) {
        sum.value(Cell.Unreadable.in(side));
      }
    }
    sum.endRow();
  }
}
