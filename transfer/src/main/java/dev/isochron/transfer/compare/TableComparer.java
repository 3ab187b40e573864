package dev.isochron.transfer.compare;

import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Semaphore;

/**
 * Compares two tables by exact values, in memory that does not grow with them. Equal tables are
 * read once. Others are read again and sorted on disk, to name their differences.
 */
public final class TableComparer {
  /** A sort may take a quarter of the heap, however many tables are being compared. */
  private static final Semaphore SORTING = new Semaphore(2);

  private TableComparer() {}

  /**
   * The caller closes the databases, whose connections a failure may have cut, and removes the
   * folder.
   *
   * @param folder an empty folder with room for the rows of both tables
   * @throws ColumnChoiceException before any row is read, if the spec's names cannot be used
   */
  public static ComparisonResult compare(
      BothSides<OpenTable> whole, ComparisonSpec spec, Path folder) {
    ColumnPlan plan = new ColumnPlan(whole, spec);
    List<String> hidden = new ArrayList<>();
    for (Side side : Side.values()) {
      whole.on(side).hiddenData(plan.names.on(side), spec.onHiddenData).ifPresent(hidden::add);
    }
    BothSides<OpenTable> tables = spec.where == null ? whole : filtered(whole, spec.where, plan);
    try {
      // Only a sort can count the keys that repeat.
      OptionalLong rows =
          plan.keyMayRepeat ? OptionalLong.empty() : new SumCheck(tables, plan).equalRows();
      if (!rows.isPresent()) {
        return sortAndJoin(tables, plan, hidden, spec.limit, folder);
      }
      ComparisonResult result =
          new ComparisonResult(tables, BothSides.of(side -> rows.getAsLong()), plan, hidden);
      result.counts().same = rows.getAsLong();
      return result;
    } catch (IOException e) {
      String problem = "Could not keep the rows in " + folder + ": " + e + ".";
      throw new FaultException(
          Fault.of(problem, "It needs room for both tables.").in(Category.STORAGE));
    } catch (OutOfMemoryError e) {
      throw new FaultException(
          "Java's heap cannot hold the widest rows.",
          "Give it more, as in JDK_JAVA_OPTIONS=-Xmx8g.");
    }
  }

  /** The condition is in the first table's SQL, and may name columns that the second lacks. */
  private static BothSides<OpenTable> filtered(
      BothSides<OpenTable> tables, String where, ColumnPlan plan) {
    OpenTable to = tables.to().where(where);
    boolean suitsBoth = to.isReadable(plan.names.to());
    plan.notes.add(
        suitsBoth
            ? "Only the rows that meet the condition are compared."
            : "The condition does not run on the to table, so all of that is compared.");
    return new BothSides<>(tables.from().where(where), suitsBoth ? to : tables.to());
  }

  private static ComparisonResult sortAndJoin(
      BothSides<OpenTable> tables, ColumnPlan plan, List<String> hidden, int limit, Path folder)
      throws IOException {
    SORTING.acquireUninterruptibly();
    try (SortedTable from = new SortedTable(Side.FROM, tables.from(), plan, folder);
        SortedTable to = new SortedTable(Side.TO, tables.to(), plan, folder)) {
      BothSides<SortedTable> sorted = new BothSides<>(from, to);
      ParallelReads.of(tables, side -> sorted.on(side).read());
      ComparisonResult result =
          new ComparisonResult(tables, new BothSides<>(from.count, to.count), plan, hidden);
      result.gaps.addAll(from.unreadable.values());
      result.gaps.addAll(to.unreadable.values());
      new DigestJoin(sorted, plan, limit, result).run();
      return result;
    } finally {
      SORTING.release();
    }
  }
}
