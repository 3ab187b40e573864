package dev.isochron.cli;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.verify.BothSides;
import dev.isochron.cli.verify.ColumnChoiceException;
import dev.isochron.cli.verify.ComparisonReport;
import dev.isochron.cli.verify.ComparisonResult;
import dev.isochron.cli.verify.OnHiddenData;
import dev.isochron.cli.verify.OpenTable;
import dev.isochron.cli.verify.TableComparer;
import dev.isochron.cli.verify.VerifySpec;
import dev.isochron.database.dialect.Database;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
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
  static final int DEFAULT_LIMIT = 10;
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
  private int limit = DEFAULT_LIMIT;

  @Option(
      names = "--temp",
      paramLabel = "FOLDER",
      description =
          "Where both tables' rows wait to be compared. Default: Java's temporary folder.")
  private Path temp = Path.of(System.getProperty("java.io.tmpdir"));

  @Override
  public Integer call() {
    VerifySpec verifySpec = verifySpec();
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
      ComparisonResult result = TableComparer.compare(tables, verifySpec);
      ComparisonReport.print(result, spec.commandLine().getOut());
      return result.matches() ? 0 : 1;
    } catch (ColumnChoiceException e) {
      throw usage(String.valueOf(e.getMessage()));
    } catch (FaultException e) {
      Fault fault = e.faults().get(0);
      if (fault.properties().contains(PropertyNames.ON_HIDDEN_DATA)) {
        throw new CliException(
            fault.problem()
                + " Use an account that sees all of it, or compare what is visible with --on-hidden-data read.",
            e);
      }
      throw e;
    }
  }

  private VerifySpec verifySpec() {
    if (limit < 0 || limit > GREATEST_LIMIT) {
      throw usage("--limit must be from 0 to " + GREATEST_LIMIT + ".");
    }
    if (!Files.isDirectory(temp) || !Files.isWritable(temp)) {
      throw usage("--temp must be a folder that you may write to, and " + temp + " is not.");
    }
    try {
      return new VerifySpec(
          names(key), names(columns), names(excluded), ZoneId.of(zone), onHiddenData, limit, temp);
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
