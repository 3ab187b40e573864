package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Cleanup;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.copy.CopyOptions;
import dev.isochron.cli.copy.StageSettings;
import dev.isochron.cli.copy.TableCopy;
import dev.isochron.cli.pipeline.Pipeline;
import dev.isochron.cli.pipeline.PropertyList;
import dev.isochron.cli.pipeline.RunArguments;
import dev.isochron.cli.verify.ComparisonReport;
import dev.isochron.cli.verify.ComparisonResult;
import dev.isochron.database.stage.watermark.WatermarkArguments;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.PartitionExpression;
import dev.isochron.values.ValueRules;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code isochron copy}. */
@Command(
    name = "copy",
    description =
        "Copies tables to another database, creating those that are missing, or one to a file set with --to dataset:NAME.",
    sortOptions = false,
    sortSynopsis = false)
final class CopyCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Mixin private ConnectionOptions connections = new ConnectionOptions();

  @Option(
      names = "--table",
      required = true,
      paramLabel = "TABLE",
      description = "A table or view, or a pattern with * and ?. May be repeated.")
  private List<String> tables = new ArrayList<>();

  @Option(
      names = "--to-table",
      paramLabel = "TABLE",
      description = "The target of a single table. Default: the same name.")
  @Nullable
  private String toTable;

  @Option(names = "--upsert", description = "Update the rows whose key the target has.")
  private boolean upserts;

  @Option(names = "--replace", description = "Replace the target's rows, in one transaction.")
  private boolean replaces;

  @Option(
      names = "--incremental",
      paramLabel = "COLUMN",
      description = "Copy only the rows above the last copy's greatest value.")
  @Nullable
  private String incrementalColumn;

  @Option(
      names = "--lookback",
      paramLabel = "DISTANCE",
      description =
          "With --incremental, how far back to look for late rows: a number, or a duration such as PT15M.")
  @Nullable
  private String lookback;

  @Option(
      names = "--key",
      split = ",",
      paramLabel = "COLUMN",
      description = "What finds a row, and a created table's primary key. Default: the source's.")
  private List<String> key = new ArrayList<>();

  @Option(
      names = "--partition-by",
      paramLabel = "EXPRESSIONS",
      description = "How a created target is partitioned, as in 'day(created)'.")
  @Nullable
  private String partitionBy;

  @Option(
      names = "--on-precision-loss",
      paramLabel = "fail|micros|truncate",
      description = "When the target would drop a digit. Default: fail")
  private ValueRules.OnPrecisionLoss onPrecisionLoss = ValueRules.OnPrecisionLoss.FAIL;

  @Option(
      names = "--set",
      paramLabel = "STAGE.NAME=VALUE",
      description =
          "A property of the source or the target, as in target.loadMode=direct. May be repeated.")
  private List<String> settings = new ArrayList<>();

  @Option(names = "--verify", description = "Compare each table with its copy afterwards.")
  private boolean verifies;

  @Option(names = "--print", description = "Print the pipelines, and change nothing.")
  private boolean prints;

  @Mixin private HomeOption home = new HomeOption();

  @Override
  public Integer call() throws IOException {
    CopyOptions options = options();
    CopyTarget target = target(options);
    try {
      return copyAll(target, options.settings());
    } catch (CliException | FaultException e) {
      throw new CliException(options.settings().explain(String.valueOf(e.getMessage())), e);
    }
  }

  private int copyAll(CopyTarget target, StageSettings stages) throws IOException {
    List<TableCopy> copies = target.plan(tables.stream().map(String::strip).toList());
    List<Pipeline> pipelines = new ArrayList<>();
    for (TableCopy copy : copies) {
      pipelines.add(target.pipeline(copy, prints));
    }
    if (prints) {
      pipelines.forEach(pipeline -> out().println(pipeline.toJson()));
      target
          .secrets()
          .keySet()
          .forEach(name -> err().println("To run it, give --arg-env " + name + "=VARIABLE."));
      return 0;
    }
    // Fails now for a secret that CDAP could not take.
    argumentsFor(target);
    List<TableName> failed = new ArrayList<>();
    try (Runner runner = new Runner(home.open(), out(), err())) {
      CdapClient cdap = runner.embedded();
      for (int i = 0; i < copies.size(); i++) {
        try {
          copy(target, copies.get(i), pipelines.get(i), runner, cdap);
        } catch (CliException | FaultException e) {
          if (copies.size() == 1 || Cleanup.isInterrupted()) {
            throw e;
          }
          failed.add(copies.get(i).source().name());
          err()
              .println(
                  SafeErrors.withoutSecrets(
                      stages.explain("Error: " + e.getMessage()),
                      spec.commandLine().getParseResult().originalArgs()));
        }
      }
    }
    if (!failed.isEmpty()) {
      throw new CliException(failed.size() + " of " + copies.size() + " tables failed: " + failed);
    }
    out().println("Copied " + (copies.size() == 1 ? "1 table." : copies.size() + " tables."));
    return 0;
  }

  private void copy(
      CopyTarget target, TableCopy copy, Pipeline pipeline, Runner runner, CdapClient cdap)
      throws IOException {
    RunArguments arguments = argumentsFor(target);
    long lookedAt = System.currentTimeMillis();
    if (target.prepare(copy, cdap)) {
      arguments.add(WatermarkArguments.START_OVER, Long.toString(lookedAt));
    }
    runner.run(cdap, pipeline, arguments);
    if (verifies && target instanceof DatabaseTarget database) {
      ComparisonResult result = database.verify(copy);
      ComparisonReport.print(result, out());
      if (!result.matches()) {
        throw new CliException(
            "Table '" + copy.source().name() + "' was copied, and the two were not found equal.");
      }
    }
  }

  private static RunArguments argumentsFor(CopyTarget target) {
    RunArguments arguments = new RunArguments();
    target.secrets().forEach(arguments::addSecret);
    return arguments;
  }

  private StageSettings stageSettings() throws IOException {
    StageSettings stages =
        new StageSettings(
            PropertyList.of("batchsource", "Database"),
            PropertyList.of(
                "batchsink", connections.dataset().isPresent() ? "TimePartitioned" : "Database"));
    try {
      stages.setWhereKnown(
          PropertyNames.ON_PRECISION_LOSS, onPrecisionLoss.name().toLowerCase(Locale.ROOT));
      if (lookback != null) {
        stages.setWhereKnown(PropertyNames.INCREMENTAL_LOOKBACK, lookback);
      }
      settings.forEach(stages::set);
    } catch (IllegalArgumentException e) {
      throw usage(String.valueOf(e.getMessage()));
    }
    return stages;
  }

  private CopyOptions options() throws IOException {
    refuseIf(lookback != null && incrementalColumn == null, "--lookback goes with --incremental.");
    refuseIf(
        replaces && incrementalColumn != null,
        "--replace with --incremental would leave only the newest rows. Use --upsert, or copy them all.");
    refuseIf(
        Stream.concat(tables.stream(), Stream.of(toTable, incrementalColumn))
            .anyMatch(name -> name != null && name.isBlank()),
        "A name cannot be empty.");
    List<PartitionExpression> partitioning =
        partitionBy == null
            ? List.of()
            : PartitionExpression.parseList(partitionBy)
                .orElseThrow(
                    () ->
                        usage(
                            "--partition-by needs expressions such as 'day(created), bucket(8, id)'."));
    return new CopyOptions(
        upserts,
        replaces,
        incrementalColumn,
        key.stream().map(String::strip).toList(),
        partitioning,
        stageSettings());
  }

  private CopyTarget target(CopyOptions options) {
    Optional<String> dataset = connections.dataset();
    if (dataset.isEmpty()) {
      refuseIf(
          connections.namesOneConnection() && toTable == null,
          "Say where to: --to URL, --to dataset:NAME, or --to-table for the same database.");
      return new DatabaseTarget(connections.endpoints(), options, toTable, err());
    }
    refuseIf(
        !dataset.get().matches("[\\w.$-]+"),
        "A dataset's name has only letters, digits and the characters _ . $ -");
    refuseIf(
        upserts
            || verifies
            || toTable != null
            || !key.isEmpty()
            || connections.namesSecondAccount(),
        "A dataset takes none of --upsert, --verify, --key, --to-table, --to-user and --to-password-env.");
    refuseIf(
        partitionBy != null && PartitionExpression.parsePeriod(partitionBy).isEmpty(),
        "A dataset is partitioned by one period, as in 'day(created)'.");
    refuseIf(
        replaces && partitionBy == null,
        "--replace needs --partition-by for a dataset: without it, each copy is a partition of its own.");
    return new DatasetTarget(connections.from(), dataset.get(), options);
  }

  private void refuseIf(boolean condition, String message) {
    if (condition) {
      throw usage(message);
    }
  }

  private ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  private PrintWriter out() {
    return spec.commandLine().getOut();
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
