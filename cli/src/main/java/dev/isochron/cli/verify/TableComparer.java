package dev.isochron.cli.verify;

import dev.isochron.cli.cdap.CliException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/**
 * Compares two tables by exact values, reading each once, in memory that their size does not set.
 */
public final class TableComparer {
  private TableComparer() {}

  /**
   * The databases stay the caller's to close. After a failure their connections may have been cut.
   *
   * @throws ColumnChoiceException before any row is read, if the spec's names cannot be used
   */
  public static ComparisonResult compare(BothSides<OpenTable> tables, VerifySpec spec) {
    ColumnPlan plan = new ColumnPlan(tables, spec);
    List<String> hidden = new ArrayList<>();
    for (Side side : Side.values()) {
      List<String> names =
          plan.pairs().stream().map(pair -> pair.columns().on(side).name()).toList();
      tables.on(side).hiddenData(names, spec.onHiddenData()).ifPresent(hidden::add);
    }
    try (SpillFolder folder = new SpillFolder(spec.tempFolder());
        SortedTable from = new SortedTable(Side.FROM, tables.from(), plan, folder);
        SortedTable to = new SortedTable(Side.TO, tables.to(), plan, folder)) {
      BothSides<SortedTable> sorted = new BothSides<>(from, to);
      DigestJoin join =
          new DigestJoin(readTogether(sorted, tables), plan.keySize() > 0, spec.limit());
      ComparisonResult.Counts counts = join.run();
      requireEveryRow(sorted, counts);
      DifferenceText words = new DifferenceText(plan, sorted);
      List<ComparisonResult.Difference> differences = new ArrayList<>();
      for (DigestJoin.Finding finding : join.findings()) {
        differences.add(words.describe(finding));
      }
      return new ComparisonResult(
          BothSides.of(side -> ReportText.name(tables.on(side).table().name().toString())),
          BothSides.of(side -> sorted.on(side).count()),
          plan.pairs().stream()
              .limit(plan.keySize())
              .map(pair -> ReportText.name(pair.name()))
              .toList(),
          plan.pairs().size(),
          Stream.of(plan.gaps(), from.unreadable(), to.unreadable())
              .flatMap(Collection::stream)
              .toList(),
          hidden,
          plan.notes(),
          counts,
          differences);
    } catch (IOException e) {
      throw new CliException(
          "Could not keep the rows in %s: %s. It needs room for both tables."
              .formatted(spec.tempFolder(), e),
          e);
    } catch (OutOfMemoryError e) {
      throw new CliException(
          "Java's heap cannot hold the widest rows. Give it more, as in JDK_JAVA_OPTIONS=-Xmx8g.",
          e);
    }
  }

  /** At the same time, so that neither connection sits idle while the other is read. */
  private static BothSides<DigestSorter.Digests> readTogether(
      BothSides<SortedTable> sorted, BothSides<OpenTable> tables) throws IOException {
    ExecutorService threads = Executors.newFixedThreadPool(2);
    CompletionService<DigestSorter.Digests> reads = new ExecutorCompletionService<>(threads);
    BothSides<Future<DigestSorter.Digests>> marks =
        BothSides.of(side -> reads.submit(sorted.on(side)::read));
    try {
      // The first to fail ends both.
      reads.take().get();
      return new BothSides<>(marks.from().get(), marks.to().get());
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      if (e.getCause() instanceof Error failure) {
        throw failure;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CliException("The comparison was interrupted.", e);
    } finally {
      threads.shutdownNow();
      for (Side side : Side.values()) {
        if (!marks.on(side).isDone()) {
          // A thread that waits for its server does not hear an interrupt.
          tables.on(side).database().session().abort();
        }
      }
    }
  }

  /** A cleaner of temporary files must not be able to make two tables equal. */
  private static void requireEveryRow(BothSides<SortedTable> sorted, ComparisonResult.Counts counts)
      throws IOException {
    for (Side side : Side.values()) {
      if (counts.same() + counts.differing() + counts.alone().on(side) != sorted.on(side).count()) {
        throw new IOException("Rows went missing from a temporary file");
      }
    }
  }
}
