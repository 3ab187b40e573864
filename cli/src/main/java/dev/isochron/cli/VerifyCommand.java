package dev.isochron.cli;

import dev.isochron.cli.errors.FlagSpelling;
import dev.isochron.cli.verify.ComparisonReport;
import dev.isochron.database.dialect.Database;
import dev.isochron.transfer.compare.BothSides;
import dev.isochron.transfer.compare.ColumnChoiceException;
import dev.isochron.transfer.compare.ComparisonSpec;
import dev.isochron.transfer.compare.OnHiddenData;
import dev.isochron.transfer.compare.OpenTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import javax.annotation.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code isochron verify}. */
@Command(
    name = "verify",
    description = "Compares two tables by exact values. Exits with 0 only if they are equal.",
    sortOptions = false,
    sortSynopsis = false)
final class VerifyCommand implements Callable<Integer> {

  private static final int GREATEST_LIMIT = 10_000;

  @Spec private CommandSpec spec;

  @Mixin private ConnectionOptions connections = new ConnectionOptions();

  @Option(
      names = "--table",
      required = true,
      paramLabel = "TABLE",
      description = "The table or view in the first database.")
  private String table = "";

  @Option(
      names = "--to-table",
      paramLabel = "TABLE",
      description = "The one in the second. Default: the same name.")
  @Nullable
  private String toTable;

  @Option(
      names = "--key",
      split = ",",
      paramLabel = "COLUMN",
      description = "What pairs the rows. Default: a primary key, or else whole rows.")
  private List<String> key = new ArrayList<>();

  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "COLUMN",
      description = "Compare only these, and the key.")
  private List<String> columns = new ArrayList<>();

  @Option(names = "--exclude", split = ",", paramLabel = "COLUMN", description = "Leave these out.")
  private List<String> excluded = new ArrayList<>();

  @Option(
      names = "--wall-clock-zone",
      paramLabel = "ZONE",
      description = "Where a date and time with no zone meets an instant. Default: UTC")
  private String zone = "UTC";

  @Option(
      names = "--on-hidden-data",
      paramLabel = "fail|read",
      description =
          "Where row security or masking hides data, read compares what is visible. Default: fail")
  private OnHiddenData onHiddenData = OnHiddenData.FAIL;

  @Option(
      names = "--limit",
      paramLabel = "ROWS",
      description = "How many differences to show. All are counted. Default: 10")
  private int limit = ComparisonSpec.DEFAULT_LIMIT;

  @Option(
      names = "--temp",
      paramLabel = "FOLDER",
      description =
          "Where both tables' rows wait to be compared. Default: Java's temporary folder.")
  private Path temp = Path.of(System.getProperty("java.io.tmpdir"));

  @Override
  public Integer call() throws IOException {
    ComparisonSpec comparison = comparison();
    String otherTable = toTable == null ? table : toTable;
    if (table.isBlank() || otherTable.isBlank()) {
      throw usage("A table's name cannot be empty.");
    }
    if (connections.namesOneConnection() && otherTable.equals(table)) {
      throw sameTable();
    }
    BothSides<Endpoint> endpoints = connections.endpoints();
    try (Database from = endpoints.from().open();
        Database to = endpoints.to().open()) {
      BothSides<OpenTable> tables =
          new BothSides<>(
              new OpenTable(from, endpoints.from().table(from, table)),
              new OpenTable(to, endpoints.to().table(to, otherTable)));
      if (tables.from().isSameAs(tables.to())) {
        throw sameTable();
      }
      return ComparisonReport.compare(tables, comparison, temp, spec.commandLine().getOut())
          ? 0
          : 1;
    } catch (ColumnChoiceException e) {
      throw usage(new FlagSpelling(spec).message(e));
    }
  }

  private ComparisonSpec comparison() {
    if (limit < 0 || limit > GREATEST_LIMIT) {
      throw usage("--limit must be from 0 to " + GREATEST_LIMIT + ".");
    }
    if (!Files.isDirectory(temp) || !Files.isWritable(temp)) {
      throw usage("--temp must be a folder that you may write to, and " + temp + " is not.");
    }
    ComparisonSpec comparison = new ComparisonSpec();
    comparison.key = names(key);
    comparison.columns = names(columns);
    comparison.excluded = names(excluded);
    comparison.onHiddenData = onHiddenData;
    comparison.limit = limit;
    try {
      comparison.wallClockZone = ZoneId.of(zone);
      return comparison;
    } catch (DateTimeException e) {
      throw usage(
          "--wall-clock-zone needs a zone such as Europe/Lisbon, or an offset such as +05:45.");
    }
  }

  /** Double quotes keep a name's own commas and outer spaces. */
  private static List<String> names(List<String> typed) {
    return typed.stream().map(name -> name.strip().replaceFirst("^\"(.+)\"$", "$1")).toList();
  }

  private ParameterException sameTable() {
    return usage("That would compare a table with itself. Name another with --to or --to-table.");
  }

  private ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
