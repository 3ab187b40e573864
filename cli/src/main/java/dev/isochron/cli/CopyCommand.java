package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Cleanup;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.copy.StageSettings;
import dev.isochron.cli.errors.FlagSpelling;
import dev.isochron.cli.errors.SafeErrors;
import dev.isochron.cli.pipeline.PropertyList;
import dev.isochron.cli.pipeline.RunArguments;
import dev.isochron.database.stage.watermark.WatermarkArguments;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.transfer.copy.CopyOptions;
import dev.isochron.transfer.copy.TableCopy;
import dev.isochron.values.PartitionExpression;
import dev.isochron.values.ValueRules;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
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
    StageSettings stages = stageSettings();
    FlagSpelling spelling = new FlagSpelling(spec, stages::spell);
    CopyTarget target = target(options(stages), stages, spelling);
    try {
      return copyAll(target, failure -> stages.explain(spelling.message(failure)));
    } catch (CliException | FaultException e) {
      throw new CliException(stages.explain(spelling.message(e)), e);
    }
  }

  private int copyAll(CopyTarget target, Function<Exception, String> messages) throws IOException {
    List<CopyTarget.Planned> copies =
        target.plan(tables.stream().map(String::strip).toList(), prints);
    if (prints) {
      copies.forEach(planned -> out().println(planned.pipeline().toJson()));
      for (String name : target.secrets().keySet()) {
        err().println("To run it, give --arg-env " + name + "=VARIABLE.");
      }
      return 0;
    }
    // Fails now for a secret that CDAP could not take.
    argumentsFor(target);
    List<TableName> failed = new ArrayList<>();
    try (Runner runner = new Runner(home.open(), out(), err())) {
      CdapClient cdap = runner.embedded();
      for (CopyTarget.Planned planned : copies) {
        try {
          copy(target, planned, runner, cdap);
        } catch (CliException | FaultException e) {
          if (copies.size() == 1 || Cleanup.isInterrupted()) {
            throw e;
          }
          failed.add(planned.copy().source.name());
          List<String> arguments = spec.commandLine().getParseResult().originalArgs();
          err().println(SafeErrors.withoutSecrets("Error: " + messages.apply(e), arguments));
        }
      }
    }
    if (!failed.isEmpty()) {
      throw new CliException(failed.size() + " of " + copies.size() + " tables failed: " + failed);
    }
    out().println("Copied " + (copies.size() == 1 ? "1 table." : copies.size() + " tables."));
    return 0;
  }

  private void copy(CopyTarget target, CopyTarget.Planned planned, Runner runner, CdapClient cdap)
      throws IOException {
    TableCopy copy = planned.copy();
    RunArguments arguments = argumentsFor(target);
    long lookedAt = System.currentTimeMillis();
    if (target.prepare(copy, cdap)) {
      arguments.add(WatermarkArguments.START_OVER, Long.toString(lookedAt));
    }
    runner.run(cdap, planned.pipeline(), arguments);
    if (verifies && target instanceof DatabaseTarget database && !database.verify(copy, out())) {
      throw new CliException(
          "Table '" + copy.source.name() + "' was copied, and the two were not found equal.");
    }
  }

  private static RunArguments argumentsFor(CopyTarget target) {
    RunArguments arguments = new RunArguments();
    target.secrets().forEach(arguments::addSecret);
    return arguments;
  }

  private StageSettings stageSettings() throws IOException {
    String sink = connections.dataset().isPresent() ? "TimePartitioned" : "Database";
    StageSettings stages =
        new StageSettings(
            PropertyList.of("batchsource", "Database"), PropertyList.of("batchsink", sink));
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

  private CopyOptions options(StageSettings stages) {
    refuseIf(lookback != null && incrementalColumn == null, "--lookback goes with --incremental.");
    refuseIf(
        replaces && incrementalColumn != null,
        "--replace with --incremental would leave only the newest rows. Use --upsert, or copy them all.");
    refuseIf(
        Stream.concat(tables.stream(), Stream.of(toTable, incrementalColumn))
            .anyMatch(name -> name != null && name.isBlank()),
        "A name cannot be empty.");
    CopyOptions options = stages.options();
    options.upserts = upserts;
    options.replaces = replaces;
    options.incrementalColumn = incrementalColumn;
    options.key = key.stream().map(String::strip).toList();
    if (partitionBy != null) {
      String problem = "--partition-by needs expressions such as 'day(created), bucket(8, id)'.";
      options.partitioning =
          PartitionExpression.parseList(partitionBy).orElseThrow(() -> usage(problem));
    }
    return options;
  }

  private CopyTarget target(CopyOptions options, StageSettings stages, FlagSpelling spelling) {
    Optional<String> dataset = connections.dataset();
    if (dataset.isEmpty()) {
      refuseIf(
          connections.namesOneConnection() && toTable == null,
          "Say where to: --to URL, --to dataset:NAME, or --to-table for the same database.");
      return new DatabaseTarget(connections.endpoints(), toTable, options, stages, spelling, err());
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
    return new DatasetTarget(connections.from(), dataset.get(), options, stages, spelling);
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
