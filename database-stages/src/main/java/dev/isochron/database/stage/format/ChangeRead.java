package dev.isochron.database.stage.format;

import dev.isochron.database.changes.ChangeSource;
import dev.isochron.database.changes.ChangedRows;
import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.stage.record.ChangeSchema;
import dev.isochron.database.stage.watermark.ChangeFeed;
import dev.isochron.database.stage.watermark.ChangesRequest;
import dev.isochron.database.stage.watermark.PendingPosition;
import dev.isochron.database.stage.watermark.SavedPosition;
import dev.isochron.database.table.Table;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.values.Copyable;
import dev.isochron.values.Field;
import io.cdap.cdap.etl.api.batch.BatchContext;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.annotation.Nullable;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a source that reads changes: what comes before its tasks, and after them. */
public final class ChangeRead extends Copyable<ChangeRead> implements Serializable {
  private static final Logger LOG = LoggerFactory.getLogger(ChangeRead.class);

  /** What the run's tasks read. */
  enum Work {
    EVERY_ROW,
    CHANGES,
    NOTHING
  }

  @Nullable private final String schemaName;
  private final String tableName;
  private final Table table;
  private final ReadPlan rows;
  private final ChangeSchema schema;

  /** Null in a preview, which must not touch the log. */
  @Nullable private PendingPosition pending;

  private ChangesRequest request = ChangesRequest.FOLLOW;

  /** The names are as the user gave them, to look the table up again. */
  public ChangeRead(
      @Nullable String schemaName,
      String tableName,
      Table table,
      ReadPlan rows,
      ChangeSchema schema) {
    this.schemaName = schemaName;
    this.tableName = tableName;
    this.table = table;
    this.rows = rows;
    this.schema = schema;
  }

  public ChangeRead keeping(PendingPosition position, ChangesRequest asked) {
    return copy(
        read -> {
          read.pending = position;
          read.request = asked;
        });
  }

  /** Tells the run's sinks what they will get. */
  public void announce(BatchContext source) {
    SavedPosition from =
        pending()
            .peek()
            .filter(
                saved ->
                    request == ChangesRequest.FOLLOW
                        && saved.state() == SavedPosition.State.FOLLOWING)
            .orElse(null);
    List<String> fields = rows.fields().stream().map(Field::name).collect(Collectors.toList());
    List<String> key =
        IntStream.of(ChangedRows.keyFieldsOf(rows, table))
            .mapToObj(fields::get)
            .collect(Collectors.toList());
    if (request != ChangesRequest.RELEASE) {
      ChangeFeed.publish(source, key, fields, from);
    }
  }

  public Table table() {
    return table;
  }

  public ReadPlan rows() {
    return rows;
  }

  public ChangeSchema schema() {
    return schema;
  }

  PendingPosition pending() {
    return Objects.requireNonNull(pending);
  }

  /** Takes the lease, and settles where the run begins. The closers must run when it ends. */
  Work begin(DatabasePool pool, Configuration configuration, Consumer<Runnable> closers)
      throws IOException {
    if (pending == null) {
      return Work.EVERY_ROW;
    }
    closers.accept(pending.lease(configuration)::close);
    // CDAP may ask for the splits twice.
    SavedPosition start = pending.start(configuration).orElse(null);
    if (start == null) {
      start = findStart(pool, configuration, closers).withColumns(ChangeSchema.columnsOf(rows));
      pending.begin(start, configuration);
    }
    switch (start.state()) {
      case COPYING:
        return Work.EVERY_ROW;
      case FOLLOWING:
        return Work.CHANGES;
      default:
        return Work.NOTHING;
    }
  }

  /** Whatever makes the saved position useless is saved before it is done to the log. */
  private SavedPosition findStart(
      DatabasePool pool, Configuration configuration, Consumer<Runnable> closers)
      throws IOException {
    Optional<SavedPosition> found = pending().saved(configuration);
    SavedPosition saved = found.orElseGet(SavedPosition::ofNewReader);
    if (request == ChangesRequest.RELEASE && !found.isPresent()) {
      LOG.warn(
          "This stage has no position for table '{}', so it has nothing to release.", table.name());
      return saved;
    }
    try (ChangeLog log = ChangeSource.open(pool, saved.reader())) {
      closers.accept(log::close);
      if (request == ChangesRequest.RELEASE) {
        pending().save(saved.stopped(), configuration);
        log.release();
        LOG.info("The database holds nothing for this stage now.");
        return saved.stopped();
      }
      if (request.startsAgain()) {
        // If this run fails, one without the request would leave deleted rows in the sinks.
        pending().save(saved.stopped(), configuration);
        return start(log, pool, saved);
      }
      if (saved.state() == SavedPosition.State.NEW) {
        pending().save(saved, configuration);
        // A failed first run may deliver rows. The log must then still tell which are deleted.
        SavedPosition started = start(log, pool, saved);
        pending().save(started, configuration);
        return started;
      }
      requireToGoOn(saved, log, pool);
      return saved;
    }
  }

  private SavedPosition start(ChangeLog log, DatabasePool pool, SavedPosition saved) {
    String position = log.start(Collections.singletonList(table));
    LOG.warn(
        "This run reads every row of table '{}', and later runs read its changes.{}",
        table.name(),
        log.holdings()
            .map(
                held ->
                    " "
                        + held
                        + " To free that, run the pipeline once with the runtime argument isochron.changes=release.")
            .orElse(""));
    try (Database database = pool.open()) {
      // As it was planned: if it has been altered since, the next run must notice.
      return saved.copyingFrom(position, ChangeSource.versionOf(log, database, table));
    }
  }

  private void requireToGoOn(SavedPosition saved, ChangeLog log, DatabasePool pool) {
    if (saved.state() == SavedPosition.State.STOPPED) {
      throw mustStartAgain(
          "This stage has no position in the changes of table '"
              + table.name()
              + "': it was released, or a run that was to start again has failed.");
    }
    if (saved.state() == SavedPosition.State.COPYING) {
      requireSameTable(saved, log, pool);
      return;
    }
    List<String> added = ChangeSchema.columnsOf(rows);
    added.removeAll(saved.columns());
    if (!added.isEmpty()) {
      throw mustStartAgain(
          "The columns "
              + added
              + " of table '"
              + table.name()
              + "' are new to this stage, so the rows of earlier runs lack them.");
    }
  }

  /** Gives the table as it is now. */
  Table requireSameTable(SavedPosition saved, ChangeLog log, DatabasePool pool) {
    try (Database database = pool.open()) {
      Table now = database.table(schemaName, tableName);
      if (!ChangeSource.versionOf(log, database, now).equals(saved.version())) {
        throw whollyChanged("it was altered, emptied, rewritten or created again");
      }
      return now;
    }
  }

  FaultException whollyChanged(String reason) {
    return mustStartAgain(
        "Any row of table '"
            + table.name()
            + "' may have changed, because "
            + reason
            + ". Upserts and deletes cannot say that.");
  }

  private static FaultException mustStartAgain(String problem) {
    return new FaultException(Fault.of(problem, ChangesRequest.START_AGAIN).in(Category.DATA));
  }

  void requireOwnership(Configuration configuration) throws IOException {
    if (pending != null) {
      pending.requireOwnership(configuration);
    }
  }

  /** At the end of a run that reads changes. */
  public static void settle(
      Job<SourcePlan> job, boolean succeeded, List<String> targets, ClassLoader drivers) {
    PendingPosition position = Objects.requireNonNull(job.plan().changes).pending;
    if (position != null) {
      position.settle(succeeded, targets, saved -> confirm(job.pool(drivers), saved));
    }
  }

  private static void confirm(DatabasePool pool, SavedPosition saved) {
    try (ChangeLog log = ChangeSource.open(pool, saved.reader())) {
      log.confirm(saved.position());
    } catch (FaultException e) {
      LOG.warn(
          "The database was not told of the new position, so it keeps its log until the next run ends. {}",
          e.faults().get(0).problem());
    }
  }
}
