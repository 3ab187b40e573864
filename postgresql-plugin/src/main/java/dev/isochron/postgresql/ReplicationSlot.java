package dev.isochron.postgresql;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The server's bookmark for one reader, which keeps the log from there on. */
final class ReplicationSlot {
  private static final Logger LOG = LoggerFactory.getLogger(ReplicationSlot.class);
  private static final int PAUSE_MILLIS = 10;
  private static final int PAUSES_BEFORE_EVICTING = 30;
  private static final int PAUSES_FOR_ANOTHER_READER = 150;
  private static final int PAUSES_FOR_EVICTED = 1500;

  /** Version 12 has no wal_status. */
  private static final String STATE =
      "SELECT database IS NOT DISTINCT FROM pg_catalog.current_database(), active_pid, COALESCE(confirmed_flush_lsn, '0/0'),"
          + " restart_lsn IS NULL OR pg_catalog.to_jsonb(s) ->> 'wal_status' = 'lost'"
          + " FROM pg_catalog.pg_replication_slots s WHERE slot_name = ?";

  private static final String SHORTAGE =
      "SELECT pg_catalog.count(*) FROM pg_catalog.pg_replication_slots"
          + " HAVING pg_catalog.count(*) >= pg_catalog.current_setting('max_replication_slots')::int";

  private static final String OLD_TRANSACTIONS =
      "SELECT 'process ' || pid FROM pg_catalog.pg_stat_activity WHERE backend_xid IS NOT NULL"
          + " AND xact_start < pg_catalog.now() - interval '2 seconds'"
          + " UNION ALL SELECT 'prepared transaction ' || pg_catalog.quote_literal(gid) FROM pg_catalog.pg_prepared_xacts";

  private final Database source;
  private final String name;

  ReplicationSlot(Database source, String name) {
    this.source = source;
    this.name = name;
  }

  void requireRoom() throws SQLException {
    if (state().isPresent()) {
      throw new FaultException(
          "Another database on the source's server has a replication slot named " + name + ".",
          "Stop following that database, or drop its slot.");
    }
    List<Integer> used = source.list(SHORTAGE, row -> row.getInt(1));
    if (!used.isEmpty()) {
      throw new FaultException(
          "All " + used.get(0) + " of the source's replication slots are taken.",
          "Drop one that is no longer read (see pg_replication_slots), or raise max_replication_slots and restart the server.");
    }
  }

  /** Gives the LSN from which it has every commit. */
  long create() throws SQLException {
    List<String> old = source.list(OLD_TRANSACTIONS, row -> row.getString(1));
    source.connection().rollback();
    if (!old.isEmpty()) {
      LOG.warn("Waiting for the source's open transactions to end: {}.", String.join(", ", old));
    }
    return WalPosition.lsnOf(
        call("lsn FROM pg_catalog.pg_create_logical_replication_slot('" + name + "', 'pgoutput')"));
  }

  boolean exists() throws SQLException {
    return state().filter(found -> found.isHere).isPresent();
  }

  /** Ends whichever process reads it. */
  void drop() throws SQLException {
    Optional<State> state = state().filter(found -> found.isHere);
    if (state.isPresent() && whenFree(state.get().holder).isPresent()) {
      call("pg_catalog.pg_drop_replication_slot('" + name + "')");
    }
  }

  /** Fails unless it can be read from this LSN. The sender is this reader's last one, or 0. */
  void requireReadable(long lsn, int ownSender) throws SQLException {
    State state =
        whenFree(ownSender)
            .orElseThrow(
                () ->
                    WalPosition.lost(
                        "it has no replication slot "
                            + name
                            + ", as after a failover or a restore"));
    if (state.isInvalid) {
      throw WalPosition.lost(
          "it has invalidated the replication slot "
              + name
              + ", as it does with one that is further behind than max_slot_wal_keep_size");
    }
    if (state.confirmed > lsn) {
      throw WalPosition.lost(
          "its replication slot "
              + name
              + " has been read past that point, as when the target is restored from a backup");
    }
  }

  /** The LSN before which the reader has said that it needs nothing. */
  long confirmed() throws SQLException {
    return state()
        .orElseThrow(() -> WalPosition.lost("it has no replication slot " + name))
        .confirmed;
  }

  /** The server reads its log up to there, to learn how much of it can go. */
  void advance(long lsn, int ownSender) throws SQLException {
    if (whenFree(ownSender).filter(state -> state.confirmed <= lsn).isPresent()) {
      call(
          "pg_catalog.pg_replication_slot_advance('"
              + name
              + "', '"
              + WalPosition.textOf(lsn)
              + "')");
    }
  }

  /**
   * A sender takes a moment to notice that its reader has gone, and a minute if it went silently.
   */
  private Optional<State> whenFree(int evictable) throws SQLException {
    for (int pauses = 0; ; pauses++) {
      Optional<State> state = state().filter(found -> found.isHere);
      int holder = state.map(found -> found.holder).orElse(0);
      if (holder == 0) {
        return state;
      }
      if (holder == evictable && pauses == PAUSES_BEFORE_EVICTING) {
        call("pg_catalog.pg_terminate_backend(" + holder + ")");
      }
      if (pauses >= (holder == evictable ? PAUSES_FOR_EVICTED : PAUSES_FOR_ANOTHER_READER)) {
        throw new FaultException(
            Fault.of(
                    "The source's process "
                        + holder
                        + " is reading the replication slot "
                        + name
                        + ".",
                    "Stop the other run of this copy. If its machine is gone, wait for wal_sender_timeout,"
                        + " or run SELECT pg_terminate_backend("
                        + holder
                        + ").")
                .in(Category.NETWORK));
      }
      LockingWriters.pause(PAUSE_MILLIS);
    }
  }

  private String call(String selection) throws SQLException {
    String answer =
        source.cancellably(
            "SELECT " + selection,
            statement -> {
              try (ResultSet row = statement.executeQuery()) {
                row.next();
                return row.getString(1);
              }
            });
    source.connection().commit();
    return answer;
  }

  private Optional<State> state() throws SQLException {
    return CatalogQuery.findFirst(
        source.connection(), STATE, Collections.singletonList(name), State::new);
  }

  /** A row of pg_replication_slots. */
  private static final class State {
    final boolean isHere;
    final int holder;
    final long confirmed;
    final boolean isInvalid;

    State(ResultSet row) throws SQLException {
      isHere = row.getBoolean(1);
      holder = row.getInt(2);
      confirmed = WalPosition.lsnOf(row.getString(3));
      isInvalid = row.getBoolean(4);
    }
  }
}
