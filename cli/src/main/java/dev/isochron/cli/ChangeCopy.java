package dev.isochron.cli;

import com.google.gson.JsonPrimitive;
import dev.isochron.cli.cdap.Cleanup;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.copy.CopySettings;
import dev.isochron.cli.job.TableJob;
import dev.isochron.cli.report.CommandOutput;
import dev.isochron.cli.report.CopyReport;
import dev.isochron.cli.report.LagDisplay;
import dev.isochron.cli.report.RoundReport;
import dev.isochron.cli.report.SummaryTable;
import dev.isochron.database.dialect.Database;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.transfer.compare.Side;
import dev.isochron.transfer.copy.ChangeCopier;
import dev.isochron.transfer.copy.ChangeRelease;
import dev.isochron.transfer.copy.JobOptions;
import dev.isochron.transfer.copy.RoundResult;
import dev.isochron.transfer.copy.TableRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.annotation.Nullable;
import org.apache.commons.lang3.ObjectUtils;

/** Applies a source's changes in this process, once or until it is stopped, and reports on them. */
final class ChangeCopy {
  private static final Duration REST = Duration.ofMillis(500);
  private static final Duration FIRST_BACKOFF = Duration.ofMillis(250);
  private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(30);

  private final Databases databases;
  private final TableJob<CopySettings> job;
  private final JobOptions options;
  private final CommandOutput output;
  private final Function<Exception, String> messages;
  private final InProcessCopy tables;
  private final CountDownLatch stopped = new CountDownLatch(1);
  @Nullable private volatile ChangeCopier current;
  private List<TableRequest> latest = List.of();

  /** The function words a failure with the command's flags. */
  ChangeCopy(
      Databases databases,
      TableJob<CopySettings> job,
      JobOptions options,
      CommandOutput output,
      Function<Exception, String> messages) {
    this.databases = databases;
    this.job = job;
    this.options = options;
    this.output = output;
    this.messages = messages;
    tables = new InProcessCopy(databases, output, messages);
  }

  void run(ChangeOptions flags, boolean verifies) throws IOException {
    // A wrong address is reported at once, and not waited for.
    databases.open(Side.FROM).close();
    databases.open(Side.TO).close();
    if (flags.stops()) {
      release();
    } else if (options.dryRun) {
      try (ChangeCopier copier = newCopier()) {
        new CopyReport(copier.check(requests(true)), output).showPlan("keep equal");
      }
    } else if (flags.follows()) {
      untilInterrupted(this::follow);
    } else {
      applyOnce(verifies);
    }
  }

  private void release() {
    ChangeRelease release = new ChangeRelease(databases.pool(Side.FROM), databases.pool(Side.TO));
    boolean heldAny = stop(release);
    output.detail("released", new JsonPrimitive(heldAny));
    release.notes().forEach(note -> output.say(SummaryTable.printable(note)));
    output.say(
        heldAny
            ? "The source holds nothing more for this copy. The copied tables stay as they are."
            : "Found no copy of changes between these tables. Nothing was released.");
  }

  /** The source keeps its log even for tables that have been dropped. */
  private boolean stop(ChangeRelease release) {
    List<TableRequest> requests;
    try {
      requests = requests(false);
    } catch (CliException notFound) {
      if (release.stopAbandoned()) {
        return true;
      }
      throw notFound;
    }
    return release.stop(requests, options);
  }

  private void applyOnce(boolean verifies) throws IOException {
    RoundReport report = new RoundReport(output, messages);
    untilInterrupted(
        () -> {
          try (ChangeCopier copier = newCopier()) {
            round(copier, report, true);
          } catch (FaultException e) {
            report.showFailure(e);
            throw e;
          }
          report.showTotals();
        });
    if (verifies) {
      InProcessCopy.requireEqual(tables.unequal(report.tables()));
    }
  }

  @SuppressWarnings("try") // the lag shows itself
  private void follow() {
    RoundReport report = new RoundReport(output, messages);
    try (LagDisplay lag = new LagDisplay(output, report)) {
      followThroughFaults(report);
    } catch (FaultException e) {
      report.showFailure(e);
      throw e;
    }
    report.showTotals();
  }

  private void followThroughFaults(RoundReport report) {
    Duration backoff = FIRST_BACKOFF;
    while (!isStopped()) {
      try (ChangeCopier copier = newCopier()) {
        while (!isStopped()) {
          RoundResult round = round(copier, report, !report.hasRounds());
          backoff = FIRST_BACKOFF;
          if (round.tables().isEmpty()) {
            rest(REST);
          }
        }
      } catch (FaultException | CliException e) {
        if (isStopped()) {
          return;
        }
        report.showRetry(
            networkFaultIn(e).or(() -> overtakenFaultIn(e)).orElseThrow(() -> e), backoff);
        rest(backoff);
        backoff = ObjectUtils.min(backoff.multipliedBy(2), LONGEST_BACKOFF);
      }
    }
  }

  private static Optional<Fault> networkFaultIn(Exception failure) {
    Throwable cause = failure instanceof CliException ? failure.getCause() : failure;
    return cause instanceof FaultException engine
        ? engine.faults().stream().filter(fault -> fault.category() == Category.NETWORK).findFirst()
        : Optional.empty();
  }

  /** A migration can overtake a round, which then fails for a column or a table that has gone. */
  private Optional<Fault> overtakenFaultIn(Exception failure) {
    if (!(failure instanceof FaultException engine)) {
      return Optional.empty();
    }
    try {
      return Optional.of(engine.faults().get(0))
          .filter(fault -> !TableRequest.haveSameSources(latest, requests(false)));
    } catch (FaultException | CliException later) {
      return Optional.empty();
    }
  }

  private RoundResult round(ChangeCopier copier, RoundReport report, boolean mayReplace) {
    try (RoundReport.Round round = report.begin()) {
      List<TableRequest> requests = requests(mayReplace);
      latest = requests;
      RoundResult result = copier.nextRound(requests, round::planned, round::started);
      round.committed(result);
      return result;
    }
  }

  /** Patterns are matched anew each time, so that a new table joins. */
  private List<TableRequest> requests(boolean mayReplace) {
    try (Database from = databases.open(Side.FROM)) {
      return tables.requests(job, from, mayReplace);
    }
  }

  private ChangeCopier newCopier() {
    ChangeCopier copier =
        new ChangeCopier(databases.pool(Side.FROM), databases.pool(Side.TO), options);
    current = copier;
    if (isStopped()) {
      copier.cancel();
    }
    return copier;
  }

  /** Ctrl-C cancels the work, and waits until it has cleaned up and printed its report. */
  private void untilInterrupted(Runnable work) {
    Cleanup.runCancellably(
        work,
        () -> {
          stopped.countDown();
          ChangeCopier copier = current;
          if (copier != null) {
            copier.cancel();
          }
        });
  }

  private boolean isStopped() {
    return stopped.getCount() == 0 || Thread.currentThread().isInterrupted();
  }

  private void rest(Duration time) {
    try {
      stopped.await(time.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
