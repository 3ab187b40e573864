package dev.isochron.mysql.binlog;

import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Table;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.Nullable;

/** One reader's rounds over a server's binary log. */
final class Binlog implements ChangeLog {
  private static final int TRIES_FOR_A_QUIET_MOMENT = 20;

  private final DatabasePool source;
  private final BinlogDumps dumps;
  @Nullable private BinlogHorizon horizon;
  private String horizonsServer = "";

  /** A position that this reader has seen in the log, so that an idle round need not look again. */
  private String checked = "";

  private interface Work<T> {
    T on(Database database, BinlogServer server) throws SQLException;
  }

  Binlog(DatabasePool source) {
    this.source = source;
    this.dumps = new BinlogDumps(source);
  }

  @Override
  public String start(List<Table> tables) {
    return withServer(
        (database, server) -> {
          FaultException.throwIfAny(server.obstacles());
          BinlogHorizon now = BinlogHorizon.of(server);
          for (int i = 0; i < TRIES_FOR_A_QUIET_MOMENT && now.committing > 0; i++) {
            now = BinlogHorizon.of(server);
          }
          // The server finishes a file's commits before it begins the next.
          BinlogPlace certain =
              now.isExact() && now.place.canBeRequested()
                  ? now.place
                  : new BinlogPlace(now.place.file, BinlogPlace.FIRST_OFFSET);
          BinlogScan scan =
              new BinlogScan(
                  BinlogPosition.unseen(server.identity(), server.baseName(), certain),
                  now,
                  new WatchedTables(database, server, Collections.emptyList()).telling(new Deaf()));
          dumps.feed(scan, now.place);
          checked = scan.next().toString();
          return checked;
        });
  }

  /** A MariaDB replica may have run between two rounds, and have logged nothing. */
  @Override
  public String versionOf(Database database, Table table) throws SQLException {
    return BinlogServer.isMariadb(database)
        ? CatalogQuery.first(
            database.connection(),
            "SELECT IF(@@log_slave_updates, '', MD5(@@gtid_slave_pos))",
            row -> row.getString(1))
        : "";
  }

  @Override
  public void beforeSnapshot() {
    horizon =
        withServer(
            (database, server) -> {
              FaultException.throwIfAny(server.obstacles());
              horizonsServer = server.identity();
              return BinlogHorizon.of(server);
            });
  }

  @Override
  public String read(String position, List<Table> tables, Listener listener) {
    BinlogPosition from = BinlogPosition.parse(position);
    BinlogHorizon noted = Objects.requireNonNull(horizon, "beforeSnapshot comes first");
    return withServer(
        (database, server) -> {
          BinlogDumps.requireServerOf(from, horizonsServer);
          BinlogDumps.requireServerOf(from, server.identity());
          BinlogPlace end = server.end();
          if (!server.baseName().equals(from.baseName) || end.isBefore(from.place)) {
            throw BinlogPosition.lost("the binary log has been reset since");
          }
          if (position.equals(checked) && !from.place.isBefore(end)) {
            return position;
          }
          WatchedTables watched = new WatchedTables(database, server, tables);
          FaultException.throwIfAny(watched.obstacles());
          BinlogChanges changes = watched.telling(listener);
          BinlogScan scan = new BinlogScan(from, noted, changes);
          // Asked again, so that it is past any statement that has just dropped a foreign key.
          dumps.feed(scan, server.end());
          Optional<BinlogPlace> prepared = scan.earliestPrepared();
          if (prepared.isPresent()) {
            readPrepared(server, from, prepared.get(), changes);
          }
          checked = scan.next().toString();
          return checked;
        });
  }

  /** Goes back for the rows of XA transactions that an earlier round saw only prepared. */
  private void readPrepared(
      BinlogServer server, BinlogPosition from, BinlogPlace start, BinlogChanges changes)
      throws SQLException {
    if (start.canBeRequested()
        && server
            .rows("SHOW BINARY LOGS", row -> row.getString(1))
            .contains(start.fileName(from.baseName))) {
      dumps.feed(
          new BinlogScan(
              BinlogPosition.unseen(from.server, from.baseName, start),
              BinlogHorizon.at(from.place),
              changes),
          from.place);
    } else {
      changes.anything("an XA transaction committed whose rows are no longer in the binary log");
    }
  }

  private <T> T withServer(Work<T> work) {
    try (Database database = source.open()) {
      try {
        BinlogServer server = new BinlogServer(database);
        database.session().rollback();
        return work.on(database, server);
      } catch (SQLException e) {
        throw database.failure(
            "Could not ask the source about its binary log",
            e,
            "Check that the account has REPLICATION CLIENT.");
      }
    }
  }

  /** No server of this kind holds anything, so any will do. */
  @Override
  public boolean isOwn(String position) {
    return BinlogPosition.isOne(position);
  }

  @Override
  public Optional<String> holdings() {
    return Optional.of(
        "The source holds nothing for this copy, and purges its binary log on its own schedule"
            + " (binlog_expire_logs_seconds). Apply changes more often than that, or every row must be copied again.");
  }

  @Override
  public void close() {
    dumps.close();
  }

  /** For a read that only looks for a position. */
  private static final class Deaf implements Listener {
    @Override
    public void changed(Table table, Object[] key) {}

    @Override
    public void changedWholly(Table table, String reason) {}
  }
}
