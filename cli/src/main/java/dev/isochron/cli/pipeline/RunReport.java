package dev.isochron.cli.pipeline;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.Pause;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Shows a run's rows and warnings while it lasts, and a summary when it has completed. The counts
 * are CDAP's metrics; a run never fails for want of them.
 */
public final class RunReport {
  private static final long POLL_MILLIS = 250;
  private static final int POLLS_PER_LINE = 4;
  private static final int POLLS_PER_LOG = 8;

  /** CDAP collects metrics once a second. */
  private static final long METRICS_DELAY_MILLIS = 1200;

  private static final Map<String, String> WORDS =
      Map.of(
          "errors",
          "sent to the error output",
          "invalid",
          "invalid values",
          "truncated",
          "truncated values",
          "emptied",
          "empty values stored as NULL");

  private final PipelineRun run;
  private final RunWarnings warnings;
  private final PrintWriter progress;
  private final boolean onTerminal;
  private final long start = System.nanoTime();

  private String lineShown = "";
  private long rowsShown = -1;
  private double secondsBeforeFirstRow;
  private double secondsInAll;

  public RunReport(PipelineRun run, PrintWriter progress, boolean onTerminal) {
    this.run = run;
    this.progress = progress;
    this.onTerminal = onTerminal;
    this.warnings = new RunWarnings(run, this::showLine);
  }

  /** Returns when the run has ended. */
  public void follow() {
    for (int poll = 0; !run.hasEnded(); poll++) {
      if (poll % POLLS_PER_LINE == 0) {
        rowsRead().ifPresent(this::showProgress);
      }
      if (poll % POLLS_PER_LOG == 0) {
        warnings.showNew();
      }
      Pause.millis(POLL_MILLIS);
    }
    secondsInAll = elapsed();
    if (onTerminal) {
      overwrite("");
    }
  }

  /** For a run that has ended: shows the last warnings, and says what failed, if anything did. */
  public Optional<String> conclude() {
    if (!run.succeeded()) {
      // It waits for the error, before which the log has every warning.
      String cause = run.failureCause();
      warnings.showNew();
      return Optional.of(cause);
    }
    warnings.showAll();
    return warnings.failedPostActions().stream().reduce((some, more) -> some + "\n" + more);
  }

  private void showLine(String line) {
    if (onTerminal) {
      overwrite("");
    }
    progress.println(line);
  }

  private void showProgress(long rows) {
    if (rows == 0) {
      secondsBeforeFirstRow = elapsed();
    }
    double rate = rows == 0 ? 0 : rows / (elapsed() - secondsBeforeFirstRow);
    String line = format("%,d rows read, %,.0f rows/s, %.0f s", rows, rate, elapsed());
    if (onTerminal) {
      overwrite(line);
    } else if (rows != rowsShown) {
      progress.println(line);
    }
    rowsShown = rows;
  }

  private void overwrite(String line) {
    progress.print("\r" + " ".repeat(lineShown.length()) + "\r" + line);
    progress.flush();
    lineShown = line;
  }

  /** Gives each stage's counts, by their names in a JSON result. */
  public Map<String, Map<String, Long>> summarize(PrintWriter out) {
    String completed = format("Completed %s in %.1f s", run.pipeline().name(), secondsInAll);
    try {
      Map<String, Map<String, Long>> stages = settledCounts();
      long rows = rowsRead().orElse(0);
      out.println(format("%s: %,d rows, %,.0f rows/s.", completed, rows, rows / secondsInAll));
      stages.forEach((stage, counts) -> out.println("  " + stage + ": " + describe(counts)));
      return stages;
    } catch (CliException e) {
      out.println(completed + ". " + e.getMessage());
      return Map.of();
    }
  }

  private static String describe(Map<String, Long> counts) {
    return counts.entrySet().stream()
        .map(
            count ->
                format(
                    "%,d %s", count.getValue(), WORDS.getOrDefault(count.getKey(), count.getKey())))
        .collect(Collectors.joining(", "));
  }

  /** The last metrics arrive after the run's status does. */
  private Map<String, Map<String, Long>> settledCounts() {
    Map<String, Map<String, Long>> earlier;
    Map<String, Map<String, Long>> latest = counts();
    do {
      Pause.millis(METRICS_DELAY_MILLIS);
      earlier = latest;
      latest = counts();
    } while (!latest.equals(earlier));
    return latest;
  }

  private Map<String, Map<String, Long>> counts() {
    Map<String, Map<String, Long>> stages = new LinkedHashMap<>();
    for (Stage stage : run.pipeline().stages()) {
      Map<String, Long> counts = new LinkedHashMap<>();
      if (isSource(stage)) {
        counts.put("read", rowsRead(stage));
      }
      if (copiesTables(stage) || stage.pluginType().equals("batchsink")) {
        counts.put("written", rowsWritten(stage));
      }
      addIfAny(counts, stage, "rows.rejected", "rejected");
      addIfAny(counts, stage, "records.error", "errors");
      addIfAny(counts, stage, "values.invalid", "invalid");
      addIfAny(counts, stage, "values.truncated", "truncated");
      addIfAny(counts, stage, "values.emptied", "emptied");
      if (!counts.isEmpty()) {
        stages.put(stage.name(), counts);
      }
    }
    return stages;
  }

  /** Other sinks than ours count only what they are given. */
  private long rowsWritten(Stage sink) {
    long written = run.metric(sink.name(), "rows.written");
    return written > 0 || run.metric(sink.name(), "rows.rejected") > 0
        ? written
        : run.metric(sink.name(), "records.in");
  }

  private void addIfAny(Map<String, Long> counts, Stage stage, String metric, String name) {
    long count = run.metric(stage.name(), metric);
    if (count > 0) {
      counts.put(name, count);
    }
  }

  private OptionalLong rowsRead() {
    try {
      Stream<Stage> sources = run.pipeline().stages().stream().filter(RunReport::isSource);
      return OptionalLong.of(sources.mapToLong(this::rowsRead).sum());
    } catch (CliException noMetrics) {
      return OptionalLong.empty();
    }
  }

  private static boolean isSource(Stage stage) {
    return copiesTables(stage) || stage.pluginType().equals("batchsource");
  }

  private static boolean copiesTables(Stage stage) {
    return stage.pluginName().equals("CopyTables");
  }

  private long rowsRead(Stage source) {
    return run.metric(source.name(), copiesTables(source) ? "rows.read" : "records.out");
  }

  private double elapsed() {
    return (System.nanoTime() - start) / 1e9;
  }

  @SuppressWarnings("AnnotateFormatMethod") // not worth a dependency on Error Prone's annotations
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
