package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.Home;
import dev.isochron.cli.copy.CopySettings;
import dev.isochron.cli.copy.CopyTablesPipeline;
import dev.isochron.cli.job.TableJob;
import dev.isochron.cli.pipeline.PipelineRun;
import dev.isochron.cli.pipeline.RunArguments;
import dev.isochron.cli.report.CommandOutput;
import dev.isochron.cli.report.SummaryTable;
import dev.isochron.transfer.compare.BothSides;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** A copy as a {@code CopyTables} pipeline on a CDAP. This process connects to neither database. */
final class RemoteCopy {
  private static final Pattern RESULT =
      Pattern.compile(
          "CopyTablesReport\\S* - Table '(.+)': ([a-z ]+)\\. (\\d+) rows read, (\\d+) written, (\\d+) rejected\\.");

  private final CopyTablesPipeline pipeline;
  private final Map<String, String> secrets = new LinkedHashMap<>();
  private final CommandOutput output;

  RemoteCopy(TableJob<CopySettings> job, BothSides<Endpoint> endpoints, CommandOutput output) {
    this.output = output;
    pipeline =
        new CopyTablesPipeline(
            job, endpoints.from().stageProperties("from"), endpoints.to().stageProperties("to"));
    secrets.putAll(endpoints.from().secrets("from"));
    secrets.putAll(endpoints.to().secrets("to"));
  }

  RemoteCopy with(@Nullable Integer parallel, boolean dataOnly, boolean tableByTable) {
    pipeline.set("parallel", Objects.toString(parallel, ""));
    pipeline.set("dataOnly", dataOnly ? "true" : "");
    pipeline.set("tableByTable", tableByTable ? "true" : "");
    return this;
  }

  void print() throws IOException {
    output.out().println(pipeline.build().toJson());
    secrets
        .keySet()
        .forEach(name -> output.err().println("To run it, give --arg-env " + name + "=VARIABLE."));
  }

  /** Returns only if every table has arrived. */
  void run(CdapClient cdap, Home home) throws IOException {
    RunArguments arguments = new RunArguments();
    secrets.forEach(arguments::addSecret);
    List<PipelineRun> ended = new ArrayList<>();
    try (Runner runner = new Runner(home, output.out(), output.err())) {
      runner.run(cdap, pipeline.build(), arguments, ended::add);
    } finally {
      ended.forEach(this::showTables);
    }
  }

  /** The log has none if the stage failed before it had a plan. */
  private void showTables(PipelineRun run) {
    try {
      List<MatchResult> tables = RESULT.matcher(run.log()).results().toList();
      if (tables.isEmpty()) {
        return;
      }
      SummaryTable summary = new SummaryTable("Table", "Status", "Read", "Written", "Rejected");
      for (MatchResult table : tables) {
        String name = table.group(1);
        String status = table.group(2);
        long read = Long.parseLong(table.group(3));
        long written = Long.parseLong(table.group(4));
        long rejected = Long.parseLong(table.group(5));
        summary.add(name, status, read, written, rejected);
        output
            .entry(name)
            .status(status)
            .count("read", read)
            .count("written", written)
            .count("rejected", rejected);
      }
      summary.lines().forEach(output.out()::println);
    } catch (CliException e) {
      output.warn("CDAP did not give each table's result. " + e.getMessage());
    }
  }
}
