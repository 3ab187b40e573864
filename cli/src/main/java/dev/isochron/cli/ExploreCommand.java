package dev.isochron.cli;

import dev.isochron.cli.explore.Explorer;
import dev.isochron.cli.explore.RowFormat;
import dev.isochron.values.ValueRules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import javax.annotation.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code isochron explore}. */
@Command(
    name = "explore",
    description = "Runs SQL over the embedded CDAP's file sets and tables, or lists them.",
    sortOptions = false)
final class ExploreCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "QUERY",
      arity = "0..1",
      description =
          "One SELECT, in DuckDB's SQL. With none, the datasets and their partitions are listed.")
  @Nullable
  private String query;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table, csv or json. Default: table")
  private RowFormat format = RowFormat.TABLE;

  @Option(
      names = "--hive-ddl",
      paramLabel = "NAME",
      description = "Print this file set's external table and partitions, for a Hive metastore.")
  @Nullable
  private String hiveTable;

  @Option(
      names = "--path",
      paramLabel = "DIR",
      description = "Use this copy of a file set, and no CDAP.")
  @Nullable
  private Path copy;

  @Option(
      names = "--skip-missing-partitions",
      description = "With --path, leave out the partitions whose files are not there.")
  private boolean skipsMissing;

  @Option(
      names = "--on-precision-loss",
      paramLabel = "fail|micros",
      description = "For a datetime with digits below a microsecond. Default: fail")
  private ValueRules.OnPrecisionLoss onPrecisionLoss = ValueRules.OnPrecisionLoss.FAIL;

  @Mixin private HomeOption home = new HomeOption();

  @Override
  public Integer call() throws IOException {
    CommandLine command = spec.commandLine();
    if (hiveTable != null && query != null) {
      throw new ParameterException(command, "Give a query or --hive-ddl, not both.");
    }
    if (copy != null) {
      explore(Explorer.ofCopy(copy, skipsMissing, command.getOut(), command.getErr()));
      return 0;
    }
    try (Runner runner = new Runner(home.open(), command.getOut(), command.getErr())) {
      explore(Explorer.ofEmbedded(runner::embedded, command.getOut(), command.getErr()));
    }
    return 0;
  }

  private void explore(Explorer explorer) throws IOException {
    if (hiveTable != null) {
      explorer.printHiveDdl(hiveTable);
    } else if (query != null) {
      explorer.query(query, format, onPrecisionLoss);
    } else {
      explorer.list(format);
    }
  }
}
