package dev.isochron.database.read;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.dialect.ReadRules;
import dev.isochron.database.read.query.QueryTemplate;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lends connections on which several reads all see one moment. PostgreSQL exports a snapshot that
 * any connection can join, and Oracle names a moment. Elsewhere each connection must keep its own
 * open. The first one's serves every table. Others can be opened while writers are locked out of
 * the large tables, and serve only those.
 */
public final class MultiTableSnapshot implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(MultiTableSnapshot.class);

  /** Each takes a connection for a moment. */
  private static final int MOST_LOCKED_TABLES = 8;

  private static final Duration LONGEST_LOCK = Duration.ofSeconds(1);

  private final DatabasePool pool;
  private final List<Database> pinned = new ArrayList<>();
  private final List<Database> idle = new ArrayList<>();

  /** The tables that look the same on all the pinned connections. */
  private final Set<TableName> shared = new HashSet<>();

  @Nullable private Snapshot exported;
  private Map<TableName, String> identities = Collections.emptyMap();

  private MultiTableSnapshot(DatabasePool pool) {
    this.pool = pool;
  }

  /** Each read sees a moment of its own. */
  public static MultiTableSnapshot none(DatabasePool pool) {
    return new MultiTableSnapshot(pool);
  }

  /**
   * The plans read some of these tables, which are kept from being altered where the server can.
   * The large ones, largest first, are worth reading on up to this many connections at once.
   */
  public static MultiTableSnapshot take(
      DatabasePool pool,
      List<Table> tables,
      List<ReadPlan> plans,
      List<Table> large,
      int connections) {
    MultiTableSnapshot snapshot = new MultiTableSnapshot(pool);
    boolean isTaken = false;
    try (Database database = pool.open()) {
      try {
        snapshot.exported =
            Snapshot.take(
                    database,
                    pool,
                    plans.stream().map(plan -> plan.query.whole()).collect(Collectors.toList()))
                .orElse(null);
        if (snapshot.exported == null) {
          snapshot.pin(database, tables, large, connections);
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

  private void pin(Database database, List<Table> tables, List<Table> large, int connections)
      throws SQLException {
    ReadRules rules = database.dialect().reads();
    if (!database.session().isTransactional()) {
      throw noSnapshot("the source has no transactions");
    }
    identities = rules.identities(database, tables);
    Optional<Table> unversioned =
        tables.stream().filter(table -> !table.isTransactional()).findFirst();
    if (unversioned.isPresent()) {
      // No snapshot covers MyISAM, so the one reader keeps its lock.
      if (!rules.lockOutWriters(
          open(),
          tables.stream()
              .map(table -> QueryTemplate.from(database, table))
              .distinct()
              .collect(Collectors.toList()))) {
        throw noSnapshot(
            "table '"
                + unversioned.get().name()
                + "' has no transactions, and could not be locked");
      }
    } else if (connections < 2 || large.isEmpty() || !rules.canLockOutWriters()) {
      rules.beginSnapshot(open().connection());
    } else {
      pinSeveral(rules, large.subList(0, Math.min(large.size(), MOST_LOCKED_TABLES)), connections);
    }
    idle.addAll(pinned);
  }

  /**
   * Each table is locked by a connection of its own. One that held a lock while it waited for the
   * next could deadlock with the application, and the server might roll back the application's
   * transaction.
   */
  private void pinSeveral(ReadRules rules, List<Table> tables, int connections)
      throws SQLException {
    List<Database> lockers = new ArrayList<>();
    try {
      // All log in first, to keep the locks brief.
      tables.forEach(table -> lockers.add(pool.open()));
      while (pinned.size() < connections) {
        rules.limitWaitsForTables(open().connection());
      }
      long deadline = System.nanoTime() + LONGEST_LOCK.toNanos();
      for (int i = 0; i < tables.size() && deadline - System.nanoTime() > 0; i++) {
        if (rules.lockOutWriters(
            lockers.get(i),
            Collections.singletonList(QueryTemplate.from(lockers.get(i), tables.get(i))))) {
          shared.add(tables.get(i).name());
        }
      }
      for (Database reader : pinned) {
        rules.beginSnapshot(reader.connection());
      }
    } finally {
      lockers.forEach(Database::close);
    }
    if (shared.isEmpty()) {
      LOG.warn(
          "Reading on one connection, since no table could be locked for a moment. That takes the privilege LOCK TABLES, and no long transaction writing the table.");
    }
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

  /** The connection that sees every table at this moment, for use while nothing is borrowed. */
  public Optional<Database> firstPinned() {
    return pinned.stream().findFirst();
  }

  /** The split, as of this moment. */
  public Split bind(Split split) {
    return split.in(exported == null ? null : exported.name, isPinned());
  }

  /** A connection for one of this plan's splits. It may wait for another reader to finish. */
  public Database borrow(ReadPlan plan) throws InterruptedException {
    if (!isPinned()) {
      return pool.open();
    }
    Database first = pinned.get(0);
    synchronized (idle) {
      while (true) {
        // The first is left for last, since some tables can use no other.
        Optional<Database> reader =
            idle.stream()
                .filter(each -> each.equals(first) || shared.contains(plan.table))
                .min(Comparator.comparing(first::equals));
        if (reader.isPresent()) {
          idle.remove(reader.get());
          return reader.get();
        }
        idle.wait();
      }
    }
  }

  public void giveBack(Database reader) {
    if (!isPinned()) {
      reader.close();
      return;
    }
    synchronized (idle) {
      idle.add(reader);
      idle.notifyAll();
    }
  }

  /** After these tables have been read, and before the snapshot lets go of them. */
  public void requireSameTables(List<Table> tables) {
    if (identities.isEmpty()) {
      return;
    }
    try (Database database = pool.open()) {
      Map<TableName, String> now;
      try {
        now = database.dialect().reads().identities(database, tables);
      } catch (SQLException e) {
        throw database.failure("Could not list the source's tables", e, "Run it again.");
      }
      for (Table table : tables) {
        if (!Objects.equals(identities.get(table.name()), now.get(table.name()))) {
          throw new FaultException(
              Fault.of(
                      "Table '"
                          + table.name()
                          + "' was altered or exchanged for another after the snapshot began.",
                      "Run it again.")
                  .in(Category.NETWORK));
        }
      }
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

  public Dialect dialect() {
    return pool.dialect();
  }
}
