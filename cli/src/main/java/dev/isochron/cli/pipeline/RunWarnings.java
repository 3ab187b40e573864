package dev.isochron.cli.pipeline;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.Pause;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Passes on what our stages warn of in a run's log, once each. A run never fails for want of its
 * log.
 */
final class RunWarnings {
  private final PipelineRun run;
  private final Consumer<String> console;
  private final Set<String> shown = new HashSet<>();
  private List<LogEntry> entries = List.of();

  RunWarnings(PipelineRun run, Consumer<String> console) {
    this.run = run;
    this.console = console;
  }

  /** Shows those that the log has by now. */
  void showNew() {
    read("WARN");
  }

  /** For a completed run. Its log lags behind its status, so this waits for the last line. */
  void showAll() {
    String last = "Pipeline '" + run.pipeline().name() + "' succeeded.";
    boolean isWhole =
        Pause.until(
            () -> {
              read("INFO");
              return entries.stream().anyMatch(entry -> entry.message().equals(last));
            },
            PipelineRun.LOG_DELAY_LIMIT);
    if (!isWhole) {
      console.accept(
          "Warning: CDAP has not given the end of the run's log, so some warnings may be missing here.");
    }
  }

  private void read(String level) {
    try {
      entries = run.logEntries(level);
    } catch (CliException noLogYet) {
      return;
    }
    entries.stream()
        .filter(LogEntry::isOurWarning)
        .map(LogEntry::message)
        .filter(shown::add)
        .forEach(message -> console.accept("Warning: " + run.redact(message)));
  }

  /** A sentence for each of our post-actions that failed, which CDAP only logs. */
  List<String> failedPostActions() {
    List<String> failures = new ArrayList<>();
    for (Stage stage : run.pipeline().stages()) {
      String logged = "Error while running post action " + stage.name() + ".";
      for (LogEntry entry : entries) {
        if (entry.message().equals(logged) && stage.ours().isPresent()) {
          String cause = FailureCause.ofStackTrace(run.redact(entry.stackTrace()));
          failures.add(
              "The rows were written, but the post-action '" + stage.name() + "' failed: " + cause);
        }
      }
    }
    return failures;
  }
}
