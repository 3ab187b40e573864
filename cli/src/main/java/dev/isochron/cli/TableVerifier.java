package dev.isochron.cli;

import dev.isochron.cli.cdap.Cleanup;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.TempDirectory;
import dev.isochron.cli.report.CommandOutput;
import dev.isochron.cli.report.ResultEntry;
import dev.isochron.cli.report.SummaryTable;
import dev.isochron.cli.verify.ComparisonReport;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.FaultException;
import dev.isochron.transfer.compare.BothSides;
import dev.isochron.transfer.compare.ComparisonResult;
import dev.isochron.transfer.compare.ComparisonSpec;
import dev.isochron.transfer.compare.OpenTable;
import dev.isochron.transfer.compare.Side;
import dev.isochron.transfer.compare.TableComparer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Compares pairs of tables in parallel, and reports on them in their order. */
final class TableVerifier {
  /** Each comparison has a thread on either side, which often waits for its server. */
  private static final int MOST_AT_ONCE =
      Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors() / 2));

  private final Databases databases;
  private final CommandOutput output;
  private final Function<Exception, String> messages;

  /** A table of the first database, and the typed name of its partner in the second. */
  record Comparison(Table source, String target, ComparisonSpec spec) {}

  /** The function words a failure with the command's flags. */
  TableVerifier(Databases databases, CommandOutput output, Function<Exception, String> messages) {
    this.databases = databases;
    this.output = output;
    this.messages = messages;
  }

  /**
   * Gives the tables that were not found to match. With only one, its failure is thrown.
   *
   * @param followsCopy whether a table that matches keeps the status that its copy gave it
   */
  List<TableName> verify(List<Comparison> comparisons, Path temp, boolean followsCopy)
      throws IOException {
    SummaryTable summary = new SummaryTable("Table", "Status", "Rows", "Differing");
    List<TableName> unequal = new ArrayList<>();
    ExecutorService threads = Executors.newFixedThreadPool(MOST_AT_ONCE);
    try (TempDirectory folder = new TempDirectory(temp, "isochron-verify-")) {
      Deque<CompletableFuture<ComparisonResult>> results = new ArrayDeque<>();
      comparisons.forEach(
          each ->
              results.add(
                  CompletableFuture.supplyAsync(() -> compare(each, folder.path()), threads)));
      for (Comparison comparison : comparisons) {
        TableName name = comparison.source().name();
        ResultEntry entry = output.entry(name.toString());
        try {
          ComparisonResult result = resultOf(results.remove());
          ComparisonReport.print(result, output.out());
          String status = ComparisonReport.status(result);
          summary.add(name, status, result.rows.from(), result.differenceCount());
          entry.count("differing", result.differenceCount());
          if (!followsCopy) {
            entry.count("read", result.rows.from());
          }
          if (!followsCopy || !result.matches()) {
            entry.status(status);
          }
          if (!result.matches()) {
            unequal.add(name);
          }
        } catch (FaultException | CliException e) {
          entry.status(followsCopy ? "not verified" : "failed").text("error", messages.apply(e));
          if (comparisons.size() == 1 || Cleanup.isInterrupted()) {
            throw e;
          }
          output.err().println("Error: Cannot compare table '" + name + "'. " + messages.apply(e));
          summary.add(name, "failed", "", "");
          unequal.add(name);
        }
        if (comparisons.size() > 1) {
          output.out().println();
        }
      }
    } finally {
      threads.shutdownNow();
    }
    if (comparisons.size() > 1) {
      summary.lines().forEach(output.out()::println);
      output
          .out()
          .printf(
              Locale.ROOT,
              "%n%,d of %,d tables match.%n",
              comparisons.size() - unequal.size(),
              comparisons.size());
    }
    return unequal;
  }

  private static ComparisonResult resultOf(CompletableFuture<ComparisonResult> result) {
    try {
      return result.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private ComparisonResult compare(Comparison comparison, Path temp) {
    try (Database from = databases.open(Side.FROM);
        Database to = databases.open(Side.TO);
        TempDirectory folder = new TempDirectory(temp, "")) {
      BothSides<OpenTable> tables =
          new BothSides<>(
              new OpenTable(from, comparison.source()),
              new OpenTable(to, databases.endpoint(Side.TO).table(to, comparison.target())));
      if (tables.from().isSameAs(tables.to())) {
        throw new SameTableException();
      }
      return TableComparer.compare(tables, comparison.spec(), folder.path());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Both names lead to one table. */
  static final class SameTableException extends FaultException {
    SameTableException() {
      super("That would compare a table with itself.", "Name another with --to or --to-table.");
    }
  }
}
