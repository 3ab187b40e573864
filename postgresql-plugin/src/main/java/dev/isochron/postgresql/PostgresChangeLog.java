package dev.isochron.postgresql;

import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Table;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One reader's replication slot and publication, which share a name. */
final class PostgresChangeLog implements ChangeLog {
  private static final Logger LOG = LoggerFactory.getLogger(PostgresChangeLog.class);

  /** An invalidated slot, a removed segment of the log, and a missing slot or publication. */
  private static final List<String> LOST = Arrays.asList("55000", "58P01", "42704");

  private static final int PAUSES_FOR_CONFIRMATION = 200;
  private static final long BYTES_WORTH_FREEING = 1L << 30;

  private final DatabasePool pool;
  private final String name;
  private final LockingWriters writers = new LockingWriters(() -> this.isClosed);

  private volatile boolean isClosed;
  @Nullable private volatile Database busy;
  @Nullable private volatile WalSender sender;
  @Nullable private WalStream stream;
  @Nullable private WalHorizon horizon;

  /** The server's process for the last stream, which may outlive its connection. */
  private int lastSender;

  /** Work on the source, which commits what it wants to keep. */
  private interface Work<T> {
    T on(Database source) throws SQLException;
  }

  /** The same, with no result. */
  private interface Task {
    void on(Database source) throws SQLException;
  }

  PostgresChangeLog(DatabasePool pool, String name) {
    this.pool = pool;
    this.name = name;
  }

  @Override
  public String start(List<Table> tables) {
    return get(
        "Could not have the source keep its changes",
        source -> {
          List<LeafTable> leaves = LeafTable.of(source, tables);
          FaultException.throwIfAny(LeafTable.obstaclesIn(leaves));
          // Whatever is in the way of this connection must show before the rows are copied.
          String system = connect().system();
          drop(source);
          ReplicationSlot slot = new ReplicationSlot(source, name);
          slot.requireRoom();
          // First, since the server decodes each change by the publication as it was then.
          new PostgresPublication(source, name).create(tables);
          long lsn = createOrUnpublish(source, slot);
          // A commit before the slot's start may not be visible yet.
          writers.await(source, leaves);
          return new WalPosition(system, lsn).toString();
        });
  }

  private long createOrUnpublish(Database source, ReplicationSlot slot) throws SQLException {
    try {
      return slot.create();
    } catch (SQLException e) {
      try {
        source.connection().rollback();
        new PostgresPublication(source, name).drop();
      } catch (SQLException later) {
        LOG.warn("The source keeps the publication {}: {}", name, source.session().explain(later));
      }
      throw e;
    }
  }

  @Override
  public void track(List<Table> tables) {
    run(
        "Could not update the source's publication",
        source -> new PostgresPublication(source, name).update(tables, writers));
  }

  @Override
  public String versionOf(Database source, Table table) throws SQLException {
    return new PostgresPublication(source, name).versionOf(table);
  }

  @Override
  public void beforeSnapshot() {
    horizon = get("Could not find the end of the source's log", WalHorizon::now);
  }

  @Override
  public String read(String position, List<Table> tables, Listener listener) {
    WalPosition from = WalPosition.parse(position);
    WalHorizon noted = Objects.requireNonNull(horizon, "beforeSnapshot comes first");
    return get(
        "Could not read the source's log",
        source -> {
          PgoutputKeys keys = new PgoutputKeys(LeafTable.of(source, tables), listener);
          long end = WalHorizon.flushedEnd(source);
          if (stream != null && stream.continuesFrom(from) && from.lsn() <= end) {
            try {
              return new WalPosition(from.system(), stream.read(end, noted, keys)).toString();
            } catch (SQLException e) {
              // The server ends a stream that is left unread for wal_sender_timeout.
              LOG.debug("The stream has ended: {}", pool.spec().secrets().explain(e));
            }
          }
          WalSender fresh = connectAt(source, from, end);
          try {
            stream = new WalStream(fresh, name, from.lsn());
            return new WalPosition(from.system(), stream.read(end, noted, keys)).toString();
          } catch (SQLException e) {
            throw WalSender.failure(
                pool.spec(),
                "Could not read the source's log",
                e,
                LOST.contains(e.getSQLState())
                    ? START_AGAIN
                    : "Run again. If that fails in the same way: " + START_AGAIN);
          }
        });
  }

  private WalSender connectAt(Database source, WalPosition from, long end) throws SQLException {
    WalSender fresh = connect();
    if (!fresh.system().equals(from.system())) {
      throw WalPosition.lost("it is another server than the one that was followed");
    }
    if (from.lsn() > end) {
      throw WalPosition.lost("its log ends before that point, as after a restore");
    }
    new ReplicationSlot(source, name).requireReadable(from.lsn(), lastSender);
    source.connection().rollback();
    lastSender = fresh.process();
    return fresh;
  }

  @Override
  public void confirm(String position) {
    long lsn = WalPosition.parse(position).lsn();
    run(
        "Could not move the source's replication slot",
        source -> {
          ReplicationSlot slot = new ReplicationSlot(source, name);
          long before = slot.confirmed();
          if (before < lsn && !confirmOnStream(slot, lsn)) {
            disconnect();
            slot.advance(lsn, lastSender);
          }
          // The server frees a stretch of its log only when it reads it again, or reads on.
          if (lsn - before > BYTES_WORTH_FREEING) {
            disconnect();
            slot.advance(lsn, lastSender);
          }
        });
  }

  /** The server does not answer, so the slot has to show that it has heard. */
  private boolean confirmOnStream(ReplicationSlot slot, long lsn) throws SQLException {
    if (stream == null) {
      return false;
    }
    try {
      stream.confirm(lsn);
    } catch (SQLException e) {
      LOG.debug("The stream has ended: {}", pool.spec().secrets().explain(e));
      return false;
    }
    for (int pauses = 0; pauses < PAUSES_FOR_CONFIRMATION; pauses++) {
      if (slot.confirmed() >= lsn) {
        return true;
      }
      LockingWriters.pause(1 + pauses / 10);
    }
    return false;
  }

  @Override
  public Optional<String> holdings() {
    return Optional.of(
        "The source now has a replication slot and a publication, both named "
            + name
            + ". The slot keeps the server's log from the last run on, so if it is left unread it can fill the server's disk.");
  }

  @Override
  public boolean isOwn(String position) {
    String system =
        get(
            "Could not ask which server the source is",
            source ->
                CatalogQuery.first(
                    source.connection(),
                    "SELECT system_identifier FROM pg_catalog.pg_control_system()",
                    row -> Long.toUnsignedString(row.getLong(1))));
    return WalPosition.isOf(system, position);
  }

  @Override
  public Optional<Boolean> isHeld() {
    return Optional.of(
        get(
            "Could not look for the source's replication slot",
            source -> new ReplicationSlot(source, name).exists()));
  }

  @Override
  public void release() {
    run("Could not drop the source's replication slot and publication", this::drop);
  }

  private void drop(Database source) throws SQLException {
    disconnect();
    new ReplicationSlot(source, name).drop();
    new PostgresPublication(source, name).drop();
  }

  private WalSender connect() throws SQLException {
    disconnect();
    WalSender fresh = WalSender.connect(pool);
    sender = fresh;
    if (isClosed) {
      throw new SQLException("the run was stopped", "HY008");
    }
    return fresh;
  }

  private void disconnect() {
    WalSender open = sender;
    sender = null;
    stream = null;
    if (open != null) {
      open.close();
    }
  }

  private void run(String doing, Task task) {
    get(
        doing,
        source -> {
          task.on(source);
          return true;
        });
  }

  /** After a failure, nothing is known of the stream, so it is given up. */
  private <T> T get(String doing, Work<T> work) {
    boolean isDone = false;
    try (Database source = pool.open()) {
      busy = source;
      try {
        source.connection().setAutoCommit(false);
        T result = work.on(source);
        isDone = true;
        return result;
      } catch (SQLException e) {
        throw source.failure(doing, e, "Remove the cause, and run again.");
      } finally {
        busy = null;
      }
    } finally {
      if (!isDone || isClosed) {
        disconnect();
      }
    }
  }

  @Override
  public void close() {
    isClosed = true;
    Database source = busy;
    WalSender open = sender;
    if (source == null) {
      if (open != null) {
        open.close();
      }
      return;
    }
    if (open != null) {
      open.cut();
    }
    try {
      source.cancel();
    } catch (SQLException e) {
      LOG.debug("The statement could not be cancelled: {}", pool.spec().secrets().explain(e));
    }
  }
}
