package dev.isochron.transfer.compare;

import dev.isochron.transfer.compare.ComparisonResult.Difference;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/**
 * A merge join of two sorted tables. Among the rows of one key, however many, equal ones cancel
 * out. If that leaves one on each side, they are one row that differs; any others are on one side
 * only.
 */
final class DigestJoin {
  private final Cursor from;
  private final Cursor to;
  private final ColumnPlan plan;
  private final int limit;
  private final ComparisonResult result;

  /** With no key, all the digests have the same empty one. */
  DigestJoin(BothSides<SortedTable> tables, ColumnPlan plan, int limit, ComparisonResult result) {
    this.from = new Cursor(tables.from());
    this.to = new Cursor(tables.to());
    this.plan = plan;
    this.limit = limit;
    this.result = result;
  }

  /** Adds what it finds to the result. */
  void run() throws IOException {
    from.advance();
    to.advance();
    Comparator<RowDigest> order = Comparator.nullsLast(RowDigest.BY_KEY);
    while (from.head != null || to.head != null) {
      joinKey(Objects.requireNonNull(order.compare(from.head, to.head) <= 0 ? from.head : to.head));
    }
  }

  private void joinKey(RowDigest key) throws IOException {
    long matched = 0;
    RowDigest lastMatched = null;
    while (true) {
      RowDigest left = from.headWith(key);
      RowDigest right = to.headWith(key);
      if (left == null && right == null) {
        break;
      }
      int order = Comparator.nullsLast(RowDigest.BY_VALUES).compare(left, right);
      if (order == 0) {
        matched++;
        lastMatched = left;
        from.advance();
        to.advance();
      } else {
        (order < 0 ? from : to).skipUnmatched(lastMatched);
      }
    }
    result.counts().same += matched;
    endKey(matched + Math.max(from.unmatchedCount, to.unmatchedCount) > 1);
  }

  private void endKey(boolean isRepeated) throws IOException {
    boolean keyed = plan.keySize > 0;
    if (keyed && isRepeated) {
      result.counts().repeatedKeys++;
    }
    if (keyed && from.unmatchedCount == 1 && to.unmatchedCount == 1) {
      result.counts().differing++;
      if (result.differences.size() < limit) {
        reportChange(from.table.row(from.unmatched.get(0)), to.table.row(to.unmatched.get(0)));
      }
    } else {
      int shownColumns = keyed && !isRepeated ? plan.keySize : plan.forms.size();
      // In turns, so that one side does not use up the limit.
      for (int i = 0; i < Math.max(from.unmatched.size(), to.unmatched.size()); i++) {
        from.report(i, shownColumns);
        to.report(i, shownColumns);
      }
    }
    from.clearUnmatched();
    to.clearUnmatched();
  }

  private void reportChange(List<Cell> left, List<Cell> right) {
    Difference difference = new Difference("Differs: " + values(left, plan.keySize));
    for (int i = plan.keySize; i < left.size(); i++) {
      if (!Objects.deepEquals(left.get(i).compared, right.get(i).compared)) {
        difference.values.put(
            plan.label(i), ReportText.contrast(left.get(i).shown, right.get(i).shown));
      }
    }
    result.differences.add(difference);
  }

  private String values(List<Cell> row, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> plan.label(i) + "=" + ReportText.of(row.get(i).shown))
        .collect(Collectors.joining(", "));
  }

  private final class Cursor {
    private final SortedTable table;

    /** The current key's rows that found no equal, as many as can still be shown. */
    private final List<RowDigest> unmatched = new ArrayList<>();

    /** Which of those the other side has too, but fewer times. */
    private final BitSet extraCopies = new BitSet();

    private long unmatchedCount;
    @Nullable private RowDigest head;

    Cursor(SortedTable table) {
      this.table = table;
    }

    void advance() throws IOException {
      head = table.next();
    }

    @Nullable
    RowDigest headWith(RowDigest key) {
      return head != null && RowDigest.BY_KEY.compare(head, key) == 0 ? head : null;
    }

    void skipUnmatched(@Nullable RowDigest lastMatched) throws IOException {
      RowDigest row = Objects.requireNonNull(head);
      if (unmatchedCount++ < limit - result.differences.size()) {
        boolean isCopy = lastMatched != null && RowDigest.BY_VALUES.compare(row, lastMatched) == 0;
        extraCopies.set(unmatched.size(), isCopy);
        unmatched.add(row);
      }
      advance();
    }

    void report(int index, int shownColumns) throws IOException {
      if (index < unmatched.size() && result.differences.size() < limit) {
        String where = (extraCopies.get(index) ? "Once more in " : "Only in ") + table.side;
        String row = values(table.row(unmatched.get(index)), shownColumns);
        result.differences.add(new Difference(where + ": " + row));
      }
    }

    void clearUnmatched() {
      unmatched.clear();
      unmatchedCount = 0;
    }
  }
}
