package dev.isochron.database.catalog;

import dev.isochron.database.dialect.Database;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs DDL, and leaves the connection ready for more. */
final class DdlRunner {
  private static final Logger LOG = LoggerFactory.getLogger(DdlRunner.class);

  private DdlRunner() {}

  /**
   * In a new transaction, since Spanner takes DDL only before a transaction's first statement.
   * Gives the failure, after a rollback.
   */
  static Optional<SQLException> attempt(Database database, List<String> statements) {
    try {
      database.session().rollback();
      run(database, statements);
      database.session().commit();
      return Optional.empty();
    } catch (SQLException e) {
      rollBack(database);
      return Optional.of(e);
    }
  }

  static void run(Database database, List<String> statements) throws SQLException {
    for (String sql : statements) {
      LOG.info("Running {}", sql);
      database.execute(sql);
    }
  }

  static void rollBack(Database database) {
    try {
      database.session().rollback();
    } catch (SQLException e) {
      throw database.failure(
          "The connection failed while a table was being changed",
          e,
          "Look whether the change was made.");
    }
  }
}
