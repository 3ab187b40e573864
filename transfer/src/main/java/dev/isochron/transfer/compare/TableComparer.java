package dev.isochron.transfer.compare;

import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Compares two tables by exact values. It reads each once, in memory that does not grow with them.
 */
public final class TableComparer {
  private TableComparer() {}

  /**
   * The caller closes the databases, whose connections a failure may have cut, and removes the
   * folder.
   *
   * @param folder an empty folder with room for the rows of both tables
   * @throws ColumnChoiceException before any row is read, if the spec's names cannot be used
   */
  public static ComparisonResult compare(
      BothSides<OpenTable> tables, ComparisonSpec spec, Path folder) {
    ColumnPlan plan = new ColumnPlan(tables, spec);
    List<String> hidden = new ArrayList<>();
    for (Side side : Side.values()) {
      tables.on(side).hiddenData(plan.names.on(side), spec.onHiddenData).ifPresent(hidden::add);
    }
    try (SortedTable from = new SortedTable(Side.FROM, tables.from(), plan, folder);
        SortedTable to = new SortedTable(Side.TO, tables.to(), plan, folder)) {
      BothSides<SortedTable> sorted = new BothSides<>(from, to);
      readTogether(sorted);
      ComparisonResult result = new ComparisonResult(sorted, plan, hidden);
      new DigestJoin(sorted, plan, spec.limit, result).run();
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

  /** At the same time, so that neither connection sits idle while the other is read. */
  private static void readTogether(BothSides<SortedTable> sorted) throws IOException {
    ExecutorService threads = Executors.newFixedThreadPool(2);
    CompletionService<SortedTable> completed = new ExecutorCompletionService<>(threads);
    BothSides<Future<?>> reads = BothSides.of(side -> completed.submit(sorted.on(side)::read));
    try {
      // In the order in which they end, so that the first to fail stops the other.
      completed.take().get();
      completed.take().get();
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      if (cause instanceof IOException) {
        throw (IOException) cause;
      }
      if (cause instanceof Error) {
        throw (Error) cause;
      }
      throw cause instanceof RuntimeException
          ? (RuntimeException) cause
          : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FaultException("The comparison was interrupted.", "Run it again.");
    } finally {
      threads.shutdownNow();
      for (Side side : Side.values()) {
        if (!reads.on(side).isDone()) {
          // A thread that waits for its server ignores an interrupt.
          sorted.on(side).source.database.session().abort();
        }
      }
    }
  }
}
