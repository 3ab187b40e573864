package dev.isochron.database.script;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.ScriptRules;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;

/** An action's SQL, which runs in one transaction. */
public final class Script {
  /** The SQLSTATE of a statement that refuses to start inside a transaction. */
  private static final String ACTIVE_TRANSACTION = "25001";

  private final String sql;
  private final boolean holdsSecret;

  public Script(String sql, boolean holdsSecret) {
    this.sql = sql;
    this.holdsSecret = holdsSecret;
  }

  /** Gives the number of rows that the database says it changed. */
  public long run(Database database) {
    database.session().preventReuse();
    long changed;
    try {
      changed = executeWhereItCanRun(database);
    } catch (SQLException e) {
      throw failure(
          database, "The query failed", e, "Correct the query, or the user's privileges.");
    }
    try {
      database.session().commit();
    } catch (SQLException e) {
      throw failure(
          database,
          "The query's commit failed",
          e,
          "If the connection was lost, look whether it took effect before you run it again.");
    }
    return changed;
  }

  private long executeWhereItCanRun(Database database) throws SQLException {
    try {
      return execute(database);
    } catch (SQLException e) {
      if (!ACTIVE_TRANSACTION.equals(e.getSQLState())
          || !database.session().isTransactional()
          || database.dialect().lexer().statements(sql).size() > 1) {
        throw e;
      }
      database.session().rollback();
      database.connection().setAutoCommit(true);
      long changed = execute(database);
      database.connection().setAutoCommit(false);
      return changed;
    }
  }

  private long execute(Database database) throws SQLException {
    ScriptRules rules = database.dialect().scripts();
    long changed = 0;
    for (String piece : rules.pieces(sql)) {
      try (Statement statement = database.connection().createStatement()) {
        // The failure of a later statement or row shows only when its turn comes.
        boolean hasRows = statement.execute(piece);
        int count = hasRows ? 0 : statement.getUpdateCount();
        while (count >= 0) {
          changed += count;
          if (hasRows) {
            skip(database, statement.getResultSet());
          }
          if (!rules.mayHaveSeveralResults(piece)) {
            break;
          }
          hasRows = statement.getMoreResults();
          count = hasRows ? 0 : statement.getUpdateCount();
        }
      }
    }
    return changed;
  }

  private static void skip(Database database, ResultSet rows) throws SQLException {
    boolean hasMore = true;
    while (hasMore) {
      hasMore = database.session().next(rows);
    }
  }

  private FaultException failure(
      Database database, String doing, SQLException cause, String remedy) {
    if (!holdsSecret) {
      return database.failure(doing, cause, remedy, PropertyNames.QUERY);
    }
    String problem =
        String.format(
            Locale.ROOT,
            "%s with SQLSTATE %s and code %d. The server's message is left out, since it may quote a secret.",
            doing,
            cause.getSQLState(),
            cause.getErrorCode());
    return database.failure(Fault.of(problem, remedy, PropertyNames.QUERY), cause);
  }
}
