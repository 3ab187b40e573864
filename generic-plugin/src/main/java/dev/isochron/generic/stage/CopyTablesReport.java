package dev.isochron.generic.stage;

import dev.isochron.transfer.copy.TableProgress;
import io.cdap.cdap.api.metrics.Metrics;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports a copy's rows while it runs, and each table's result when it is closed. */
final class CopyTablesReport implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(CopyTablesReport.class);

  private final Metrics metrics;
  private final String stage;
  private final List<TableProgress> tables;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Future<?> counting;
  private long rowsCounted;

  CopyTablesReport(Metrics metrics, String stage, List<TableProgress> tables) {

    this.metrics = metrics;
    this.stage = stage;
    this.tables = tables;
    counting = timer.scheduleWithFixedDelay(this::countRowsRead, 1, 1, TimeUnit.SECONDS);
  }

  private synchronized void countRowsRead() {
    long rows = tables.stream().mapToLong(TableProgress::read).sum();
    count("rows.read", rows - rowsCounted);
    rowsCounted = rows;
  }

  private void count(String metric, long more) {
    if (more != 0) {
      metrics.countLong(stage + "." + metric, more);
    }
  }

  @Override
  public void close() {
    counting.cancel(false);
    timer.shutdown();
    countRowsRead();
    tables.forEach(this::report);
  }

  private void report(TableProgress table) {
    boolean isCopied = table.status() == TableProgress.Status.COPIED;
    String status = table.status().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    long written = isCopied ? table.written() : 0;
    long rejected = isCopied ? table.rejected() : 0;
    if (isCopied) {
      count("tables.copied", 1);
      count("rows.written", written);
      count("rows.rejected", rejected);
      count("values.truncated", table.truncatedValues());
      count("values.invalid", table.invalidValues());
      count("values.emptied", table.emptiedValues());
    }
    // The command parses this line: a failed program cannot write to the workflow token.
    LOG.info(
        "Table '{}': {}. {} rows read, {} written, {} rejected.",
        table.name(),
        status,
        table.read(),
        written,
        rejected);
  }
}
