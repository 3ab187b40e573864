package dev.isochron.cli.pipeline;

import dev.isochron.cli.cdap.Pause;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Shows a run's rows while it lasts, and a summary when it has completed. */
public final class RunReport {
  private static final long POLL_MILLIS = 250;
  private static final int POLLS_PER_LINE = 4;

  /** CDAP collects metrics once a second. */
  private static final long METRICS_DELAY_MILLIS = 1500;

  private final PipelineRun run;
  private final PrintWriter progress;
  private final boolean onTerminal;
  private final long start = System.nanoTime();
  private double seconds;

  public RunReport(PipelineRun run, PrintWriter progress, boolean onTerminal) {
    this.run = run;
    this.progress = progress;
    this.onTerminal = onTerminal;
  }

  /** Returns when the run has ended. */
  public void follow() {
    String shown = "";
    long rowsShown = -1;
    double lastIdle = 0;
    for (int poll = 0; !run.hasEnded(); poll++) {
      if (poll % POLLS_PER_LINE == 0) {
        long rows = rowsRead();
        // Start-up is not part of the rate.
        lastIdle = rows == 0 ? elapsed() : lastIdle;
        if (onTerminal || rows != rowsShown) {
          String line =
              String.format(
                  Locale.ROOT,
                  "%,d rows read, %,.0f rows/s, %.0f s",
                  rows,
                  rows == 0 ? 0 : rows / (elapsed() - lastIdle),
                  elapsed());
          progress.print(onTerminal ? erase(shown) + line : line + "\n");
          progress.flush();
          shown = line;
          rowsShown = rows;
        }
      }
      Pause.millis(POLL_MILLIS);
    }
    seconds = elapsed();
    if (onTerminal) {
      progress.print(erase(shown));
      progress.flush();
    }
  }

  private static String erase(String line) {
    return "\r" + " ".repeat(line.length()) + "\r";
  }

  public void summarize(PrintWriter out) {
    Pause.millis(METRICS_DELAY_MILLIS);
    long rows = rowsRead();
    out.printf(
        Locale.ROOT,
        "Completed %s in %.1f s: %,d rows, %,.0f rows/s.%n",
        run.pipeline().name(),
        seconds,
        rows,
        rows / seconds);
    for (Stage stage : run.pipeline().stages()) {
      List<String> counts = new ArrayList<>();
      if (isSource(stage)) {
        counts.add(count(run.metric(stage.name(), "records.out"), "read"));
      } else if (stage.pluginType().equals("batchsink")) {
        counts.add(count(run.metric(stage.name(), "records.in"), "written"));
      }
      addIfAny(counts, stage, "records.error", "sent to the error output");
      addIfAny(counts, stage, "values.invalid", "invalid values");
      addIfAny(counts, stage, "values.truncated", "truncated values");
      if (!counts.isEmpty()) {
        out.println("  " + stage.name() + ": " + String.join(", ", counts));
      }
    }
    out.flush();
  }

  private void addIfAny(List<String> counts, Stage stage, String metric, String what) {
    long count = run.metric(stage.name(), metric);
    if (count > 0) {
      counts.add(count(count, what));
    }
  }

  private static String count(long count, String what) {
    return String.format(Locale.ROOT, "%,d %s", count, what);
  }

  private long rowsRead() {
    return run.pipeline().stages().stream()
        .filter(RunReport::isSource)
        .mapToLong(stage -> run.metric(stage.name(), "records.out"))
        .sum();
  }

  private static boolean isSource(Stage stage) {
    return stage.pluginType().equals("batchsource");
  }

  private double elapsed() {
    return (System.nanoTime() - start) / 1e9;
  }
}
