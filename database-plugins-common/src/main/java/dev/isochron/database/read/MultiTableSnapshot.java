package dev.isochron.database.read;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.dialect.ReadRules;
import dev.isochron.database.read.query.QueryTemplate;
import dev.isochron.database.table.Table;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lends connections on which several reads all see one moment. PostgreSQL exports a snapshot that
 * any connection can join. Elsewhere each connection must keep its own open, so several are opened
 * while writers are locked out, or else there is one.
 */
public final class MultiTableSnapshot implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(MultiTableSnapshot.class);

  private final DatabasePool pool;
  private final List<Database> pinned = new ArrayList<>();
  private final BlockingQueue<Database> idle = new LinkedBlockingQueue<>();
  @Nullable private Snapshot exported;

  private MultiTableSnapshot(DatabasePool pool) {
    this.pool = pool;
  }

  /** Each read sees a moment of its own. */
  public static MultiTableSnapshot none(DatabasePool pool) {
    return new MultiTableSnapshot(pool);
  }

  /** The plans read these tables, on up to this many connections at once. */
  public static MultiTableSnapshot take(
      DatabasePool pool, List<Table> tables, List<ReadPlan> plans, int connections) {
    MultiTableSnapshot snapshot = new MultiTableSnapshot(pool);
    boolean isTaken = false;
    try (Database database = pool.open()) {
      try {
        snapshot.exported = Snapshot.take(database, pool, plans).orElse(null);
        if (snapshot.exported == null) {
          snapshot.pin(database, tables, connections);
        }
        isTaken = true;
        return snapshot;
      } catch (SQLException e) {
        throw database.failure(
            "Could not open a snapshot of the source",
            e,
            "Set {consistentRead to false} to read each range at a moment of its own.",
            PropertyNames.CONSISTENT_READ);
      }
    } finally {
      if (!isTaken) {
        snapshot.close();
      }
    }
  }

  /** The first connection's lock ends when it is closed. */
  private void pin(Database locker, List<Table> tables, int connections) throws SQLException {
    ReadRules rules = locker.dialect().reads();
    List<String> names =
        tables.stream()
            .map(table -> QueryTemplate.from(locker, table))
            .distinct()
            .collect(Collectors.toList());
    if (!locker.session().isTransactional()) {
      throw noSnapshot("the source has no transactions");
    }
    Optional<Table> unversioned =
        tables.stream().filter(table -> !table.isTransactional()).findFirst();
    if (unversioned.isPresent()) {
      // No snapshot covers MyISAM, so the one reader keeps the lock.
      if (!rules.lockOutWriters(open(), names)) {
        throw noSnapshot(
            "table '"
                + unversioned.get().name()
                + "' has no transactions, and could not be locked");
      }
    } else {
      // They log in first, to keep the lock brief.
      int wanted = rules.canLockOutWriters() ? connections : 1;
      while (pinned.size() < wanted) {
        open();
      }
      if (wanted > 1 && !rules.lockOutWriters(locker, names)) {
        LOG.warn(
            "Reading on one connection, since the tables could not be locked for a moment. The account needs LOCK TABLES, and no long transaction may be writing them.");
        while (pinned.size() > 1) {
          pinned.remove(1).close();
        }
      }
      for (Database reader : pinned) {
        rules.beginSnapshot(reader.connection());
      }
    }
    idle.addAll(pinned);
  }

  private Database open() throws SQLException {
    Database reader = pool.open();
    pinned.add(reader);
    reader.session().preventReuse();
    reader.beginReading();
    reader.session().rollback();
    return reader;
  }

  private static FaultException noSnapshot(String why) {
    return new FaultException(
        "The tables cannot be read at one moment: " + why + ".",
        "Set {consistentRead to false} if nothing writes them during the copy.",
        PropertyNames.CONSISTENT_READ);
  }

  /** If so, its splits can only be read on its own connections, in this JVM. */
  public boolean isPinned() {
    return !pinned.isEmpty();
  }

  /** The split, as of this moment. */
  public Split bind(Split split) {
    return split.in(exported == null ? null : exported.name, isPinned());
  }

  /** It may wait for another reader to finish. */
  public Database borrow() throws InterruptedException {
    return isPinned() ? idle.take() : pool.open();
  }

  public void giveBack(Database reader) {
    if (isPinned()) {
      idle.add(reader);
    } else {
      reader.close();
    }
  }

  /** Once no read is running. */
  @Override
  public void close() {
    if (exported != null) {
      exported.close();
    }
    pinned.forEach(Database::close);
  }
}
