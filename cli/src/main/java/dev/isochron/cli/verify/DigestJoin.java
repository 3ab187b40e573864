package dev.isochron.cli.verify;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;

/**
 * Walks two sorted sides together. Among the rows of one key, however many, equal ones cancel out.
 * If that leaves one on each side, they are one row that differs; any others are on one side only.
 */
final class DigestJoin {
  /** Something to show. */
  sealed interface Finding {}

  record Changed(BothSides<RowDigest> rows) implements Finding {}

  /**
   * A row with no partner.
   *
   * @param isExtraCopy whether the other side has it too, but fewer times
   * @param hasOwnKey whether the key alone says which row it is
   */
  record Unmatched(Side side, RowDigest row, boolean isExtraCopy, boolean hasOwnKey)
      implements Finding {}

  private final BothSides<Cursor> cursors;
  private final boolean keyed;
  private final int limit;
  private final List<Finding> findings = new ArrayList<>();
  private long same;
  private long differing;
  private long repeatedKeys;

  /** With no key, all the marks have the same empty one. */
  DigestJoin(BothSides<DigestSorter.Digests> marks, boolean keyed, int limit) {
    this.cursors = BothSides.of(side -> new Cursor(side, marks.on(side)));
    this.keyed = keyed;
    this.limit = limit;
  }

  ComparisonResult.Counts run() throws IOException {
    Cursor from = cursors.from();
    Cursor to = cursors.to();
    from.advance();
    to.advance();
    Comparator<RowDigest> order = Comparator.nullsLast(RowDigest.BY_KEY);
    while (from.head != null || to.head != null) {
      joinKey(Objects.requireNonNull(order.compare(from.head, to.head) <= 0 ? from.head : to.head));
    }
    return new ComparisonResult.Counts(
        same, differing, new BothSides<>(from.alone, to.alone), repeatedKeys);
  }

  /** The first ones, in the key's order. */
  List<Finding> findings() {
    return findings;
  }

  private void joinKey(RowDigest key) throws IOException {
    Cursor from = cursors.from();
    Cursor to = cursors.to();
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
        (order < 0 ? from : to).setAside(lastMatched);
      }
    }
    same += matched;
    settle(matched);
  }

  private void settle(long matched) {
    Cursor from = cursors.from();
    Cursor to = cursors.to();
    boolean isRepeated = matched + Math.max(from.asideCount, to.asideCount) > 1;
    if (keyed && isRepeated) {
      repeatedKeys++;
    }
    if (keyed && from.asideCount == 1 && to.asideCount == 1) {
      differing++;
      if (findings.size() < limit) {
        findings.add(new Changed(BothSides.of(side -> cursors.on(side).aside.get(0).row())));
      }
    } else {
      from.alone += from.asideCount;
      to.alone += to.asideCount;
      // In turns, so that one side does not use up the limit.
      for (int i = 0; i < Math.max(from.aside.size(), to.aside.size()); i++) {
        from.report(i, keyed && !isRepeated);
        to.report(i, keyed && !isRepeated);
      }
    }
    from.clearAside();
    to.clearAside();
  }

  private record Aside(RowDigest row, boolean isExtraCopy) {}

  private final class Cursor {
    private final Side side;
    private final DigestSorter.Digests marks;

    /** The first of the current key's rows that found no equal. */
    private final List<Aside> aside = new ArrayList<>();

    private long asideCount;
    private long alone;
    @Nullable private RowDigest head;

    Cursor(Side side, DigestSorter.Digests marks) {
      this.side = side;
      this.marks = marks;
    }

    void advance() throws IOException {
      head = marks.next();
    }

    @Nullable
    RowDigest headWith(RowDigest key) {
      return head != null && RowDigest.BY_KEY.compare(head, key) == 0 ? head : null;
    }

    void setAside(@Nullable RowDigest lastMatched) throws IOException {
      RowDigest row = Objects.requireNonNull(head);
      if (asideCount++ < limit - findings.size()) {
        aside.add(
            new Aside(
                row, lastMatched != null && RowDigest.BY_VALUES.compare(row, lastMatched) == 0));
      }
      advance();
    }

    void report(int index, boolean hasOwnKey) {
      if (index < aside.size() && findings.size() < limit) {
        Aside left = aside.get(index);
        findings.add(new Unmatched(side, left.row(), left.isExtraCopy(), hasOwnKey));
      }
    }

    void clearAside() {
      aside.clear();
      asideCount = 0;
    }
  }
}
