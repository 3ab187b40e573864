package dev.isochron.database.staging;

import dev.isochron.database.ddl.OwnTableRules;
import dev.isochron.database.dialect.Database;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The one row that says whether a load is alive, and whether it was published. A live load renews
 * it, and holds a lock of the same name where the database has locks that die with their
 * connection.
 */
public final class StagingLease {
  private static final int OPEN = 0;
  private static final int PUBLISHED = 1;
  private static final int ABANDONED = 2;

  /** The row is locked for as long as a publication takes. */
  static final int CLAIM_SECONDS = 2;

  private static final int OUTCOME_SECONDS = 120;

  private final Database database;
  private final StagingArea area;
  private final String table;
  private final Optional<String> lockQuery;

  public StagingLease(Database database, StagingArea area) {
    this.database = database;
    this.area = area;
    this.table = database.identifiers().quote(area.lease());
    // Behind a pooler, the lock would stay with a server session that other clients go on to use.
    this.lockQuery =
        StagingArea.rulesOf(database)
            .tryLock(area.id())
            .filter(sql -> !database.session().isShared());
  }

  /** A group's is always short, so that a run which needs its names can soon tell if it lives. */
  Duration renewalPeriod() {
    return lockQuery.isPresent() || area.isGroup() ? Duration.ofSeconds(2) : Duration.ofMinutes(5);
  }

  /**
   * How long a renewal lasts. Without a lock, that must cover any pause of a live load and any
   * clock skew.
   */
  private Duration term() {
    return lockQuery.isPresent() ? Duration.ofSeconds(10) : Duration.ofHours(1);
  }

  void create() throws SQLException {
    OwnTableRules rules = StagingArea.bookkeepingRulesOf(database);
    String columns =
        String.format("id %1$s NOT NULL, renewed_at %1$s, outcome %1$s", rules.number());
    database.execute(rules.create(table, columns, "id"));
    database.execute(
        "INSERT INTO "
            + table
            + " (id, renewed_at, outcome) VALUES (1, "
            + now()
            + ", "
            + OPEN
            + ")");
    database.session().commit();
  }

  boolean hasLock() {
    return lockQuery.isPresent();
  }

  /** Empty if the row was never written, or a crash has emptied the table. */
  Optional<Long> renewedAt() throws SQLException {
    List<Long> times = database.list("SELECT renewed_at FROM " + table, row -> row.getLong(1));
    database.session().commit();
    return times.stream().findFirst();
  }

  /** False if another connection holds the lock. */
  boolean tryLock() throws SQLException {
    return !lockQuery.isPresent()
        || database.list(lockQuery.get(), row -> row.getBoolean(1)).get(0);
  }

  void renew() throws SQLException {
    database.execute("UPDATE " + table + " SET renewed_at = " + now());
    database.session().commit();
  }

  /**
   * Checks with an UPDATE, which fails if the load is being published or belongs to another user.
   */
  boolean hasLapsed() throws SQLException {
    long limit = Instant.now().minus(term()).getEpochSecond();
    String claim = "UPDATE " + table + " SET id = 1 WHERE renewed_at < " + limit;
    boolean hasLapsed =
        database.execute(claim, CLAIM_SECONDS) > 0
            || (area.plannedAt().getEpochSecond() < limit && database.count(table) == 0);
    database.session().commit();
    return hasLapsed;
  }

  /** Within the publishing transaction. False if the load was already published or abandoned. */
  public boolean markPublished() throws SQLException {
    return database.execute(settling(PUBLISHED)) > 0;
  }

  /**
   * For a commit whose answer was lost. It waits for that transaction to end, and marks an
   * unpublished load as abandoned, so the answer cannot change.
   */
  public boolean wasPublished() throws SQLException {
    return settle(OUTCOME_SECONDS)
        .orElseThrow(() -> new SQLException("the server has restarted, and lost the record of it"));
  }

  /** The same with this long a wait. Empty if the row is gone. */
  Optional<Boolean> settle(int seconds) throws SQLException {
    database.execute(settling(ABANDONED), seconds);
    database.session().commit();
    return database.list("SELECT outcome FROM " + table, row -> row.getInt(1) == PUBLISHED).stream()
        .findFirst();
  }

  /** For a group that was marked as published, but has changed nothing after all. */
  public void retract() throws SQLException {
    database.execute("UPDATE " + table + " SET outcome = " + ABANDONED);
  }

  private String settling(int outcome) {
    return "UPDATE " + table + " SET outcome = " + outcome + " WHERE outcome = " + OPEN;
  }

  private static long now() {
    return Instant.now().getEpochSecond();
  }
}
