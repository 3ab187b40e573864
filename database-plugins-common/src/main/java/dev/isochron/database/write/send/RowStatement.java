package dev.isochron.database.write.send;

import dev.isochron.database.connect.watchdog.MonitoringProxy;
import dev.isochron.database.dialect.Database;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** A statement that is prepared on first use, and takes its parameters from a row. */
final class RowStatement implements AutoCloseable {
  private final Database database;
  private final String sql;
  private final BoundColumn[] parameters;
  @Nullable private PreparedStatement prepared;

  RowStatement(Database database, String sql, List<BoundColumn> parameters) {
    this.database = database;
    this.sql = sql;
    this.parameters = parameters.toArray(new BoundColumn[0]);
  }

  /** Some drivers send a batch as one statement, with that one's limit on parameters. */
  int mostRows() {
    int rows = database.dialect().inserts().maxParameters() / parameters.length;
    return rows > 0 ? rows : Integer.MAX_VALUE;
  }

  /** Runs it once for each row, in order, and gives the counts. */
  int[] runForEach(List<EncodedRow> rows) throws SQLException {
    PreparedStatement statement = statement();
    if (rows.size() == 1) {
      // A batch would wrap a failure, and some drivers lose its code that way.
      return new int[] {runForAll(rows)};
    }
    PreparedStatement direct = MonitoringProxy.forBinding(statement);
    for (EncodedRow row : rows) {
      bind(direct, 0, row);
      direct.addBatch();
    }
    return statement.executeBatch();
  }

  /** Runs it once, if it has parameters for this many rows. */
  int runForAll(List<EncodedRow> rows) throws SQLException {
    PreparedStatement statement = statement();
    PreparedStatement direct = MonitoringProxy.forBinding(statement);
    for (int i = 0; i < rows.size(); i++) {
      bind(direct, i * parameters.length, rows.get(i));
    }
    return statement.executeUpdate();
  }

  /** Whether this query gives a row for these values. */
  boolean finds(EncodedRow row) throws SQLException {
    PreparedStatement statement = statement();
    bind(MonitoringProxy.forBinding(statement), 0, row);
    try (ResultSet found = statement.executeQuery()) {
      return found.next();
    }
  }

  /** How many of these update counts are not zero, and so may stand for a changed row. */
  static int effective(int[] counts) {
    return (int) IntStream.of(counts).filter(count -> count != 0).count();
  }

  private void bind(PreparedStatement statement, int offset, EncodedRow row) throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      parameters[i].bind(statement, offset + i + 1, row.values);
    }
  }

  private PreparedStatement statement() throws SQLException {
    if (prepared == null) {
      prepared = database.connection().prepareStatement(sql);
    }
    return prepared;
  }

  /** A later call prepares the statement again. */
  @Override
  public void close() throws SQLException {
    if (prepared != null) {
      prepared.close();
      prepared = null;
    }
  }
}
