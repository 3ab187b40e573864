package dev.isochron.cli.report;

import dev.isochron.cli.cdap.Cleanup;
import dev.isochron.transfer.copy.TableProgress;
import dev.isochron.transfer.copy.TableProgress.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;

/** On a terminal, redraws a line for each table that is being copied, until it is closed. */
public final class LiveProgress implements AutoCloseable {
  private static final long REDRAW_MILLIS = 200;
  private static final int MOST_TABLES = 12;
  private static final int NAME_WIDTH = 32;

  private final CommandOutput output;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private boolean isClosed;

  // A drawing that fails must not fail the copy.
  @SuppressWarnings("FutureReturnValueIgnored")
  public LiveProgress(CommandOutput output, List<TableProgress> tables) {
    this.output = output;
    if (output.showsLive()) {
      timer.scheduleWithFixedDelay(() -> draw(tables), 0, REDRAW_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  private synchronized void draw(List<TableProgress> tables) {
    if (!isClosed && !Cleanup.isInterrupted()) {
      output.showLive(lines(tables, output.seconds()));
    }
  }

  static List<String> lines(List<TableProgress> tables, double seconds) {
    List<String> lines = new ArrayList<>();
    long rows = 0;
    int done = 0;
    for (TableProgress table : tables) {
      Status status = table.status();
      boolean isActive = status == Status.COPYING || status == Status.INDEXING;
      rows += table.read();
      done += isActive || status == Status.WAITING ? 0 : 1;
      if (isActive && lines.size() < MOST_TABLES) {
        lines.add(line(table, status));
      }
    }
    lines.add(
        String.format(
            Locale.ROOT,
            "%,d of %s done, %s read, %,.0f rows/s, %.0f s",
            done,
            SummaryTable.count(tables.size(), "table"),
            SummaryTable.count(rows, "row"),
            rows / seconds,
            seconds));
    return lines;
  }

  private static String line(TableProgress table, Status status) {
    long estimate = table.estimatedRows();
    // An estimate may be too low.
    String share =
        status == Status.COPYING && estimate > 0
            ? Math.min(99, 100 * table.read() / estimate) + "%"
            : "";
    String name = StringUtils.abbreviate(SummaryTable.printable(table.name()), NAME_WIDTH);
    return String.format(
        Locale.ROOT,
        "%s  %-8s  %,14d rows  %3s",
        StringUtils.rightPad(name, NAME_WIDTH),
        CopyReport.word(status),
        table.read(),
        share);
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    timer.shutdownNow();
    output.showLive(List.of());
  }
}
