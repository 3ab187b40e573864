package dev.isochron.database.connect.watchdog;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;

/** Reports the calls that can wait for the server, and passes the others straight on. */
class WatchedStatement implements Statement {
  private final Statement target;
  private final Connection connection;
  private final CallTracker calls;

  WatchedStatement(Statement target, Connection connection, CallTracker calls) {
    this.target = target;
    this.connection = connection;
    this.calls = calls;
  }

  final <T> T await(DriverCall<T> call) throws SQLException {
    return calls.await(call);
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return await(() -> target.execute(sql));
  }

  @Override
  public boolean execute(String sql, int generatedKeys) throws SQLException {
    return await(() -> target.execute(sql, generatedKeys));
  }

  @Override
  public boolean execute(String sql, int[] keyPositions) throws SQLException {
    return await(() -> target.execute(sql, keyPositions));
  }

  @Override
  public boolean execute(String sql, String[] keyNames) throws SQLException {
    return await(() -> target.execute(sql, keyNames));
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return await(() -> target.executeUpdate(sql));
  }

  @Override
  public int executeUpdate(String sql, int generatedKeys) throws SQLException {
    return await(() -> target.executeUpdate(sql, generatedKeys));
  }

  @Override
  public int executeUpdate(String sql, int[] keyPositions) throws SQLException {
    return await(() -> target.executeUpdate(sql, keyPositions));
  }

  @Override
  public int executeUpdate(String sql, String[] keyNames) throws SQLException {
    return await(() -> target.executeUpdate(sql, keyNames));
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return await(() -> target.executeLargeUpdate(sql));
  }

  @Override
  public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
    return await(() -> target.executeLargeUpdate(sql, generatedKeys));
  }

  @Override
  public long executeLargeUpdate(String sql, int[] keyPositions) throws SQLException {
    return await(() -> target.executeLargeUpdate(sql, keyPositions));
  }

  @Override
  public long executeLargeUpdate(String sql, String[] keyNames) throws SQLException {
    return await(() -> target.executeLargeUpdate(sql, keyNames));
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    return await(() -> target.executeQuery(sql));
  }

  @Override
  public int[] executeBatch() throws SQLException {
    return await(target::executeBatch);
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    return await(target::executeLargeBatch);
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    return await(target::getMoreResults);
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    return await(() -> target.getMoreResults(current));
  }

  @Override
  public ResultSet getResultSet() throws SQLException {
    return await(target::getResultSet);
  }

  @Override
  public ResultSet getGeneratedKeys() throws SQLException {
    return await(target::getGeneratedKeys);
  }

  @Override
  public void close() throws SQLException {
    calls.enter();
    try {
      target.close();
    } finally {
      calls.leave();
    }
  }

  @Override
  public void cancel() throws SQLException {
    target.cancel();
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    target.addBatch(sql);
  }

  @Override
  public void clearBatch() throws SQLException {
    target.clearBatch();
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return target.getUpdateCount();
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    return target.getLargeUpdateCount();
  }

  @Override
  public SQLWarning getWarnings() throws SQLException {
    return await(target::getWarnings);
  }

  @Override
  public void clearWarnings() throws SQLException {
    target.clearWarnings();
  }

  @Override
  public int getMaxFieldSize() throws SQLException {
    return target.getMaxFieldSize();
  }

  @Override
  public void setMaxFieldSize(int bytes) throws SQLException {
    target.setMaxFieldSize(bytes);
  }

  @Override
  public int getMaxRows() throws SQLException {
    return target.getMaxRows();
  }

  @Override
  public void setMaxRows(int rows) throws SQLException {
    target.setMaxRows(rows);
  }

  @Override
  public long getLargeMaxRows() throws SQLException {
    return target.getLargeMaxRows();
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    target.setLargeMaxRows(rows);
  }

  @Override
  public int getQueryTimeout() throws SQLException {
    return target.getQueryTimeout();
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    target.setQueryTimeout(seconds);
  }

  @Override
  public int getFetchDirection() throws SQLException {
    return target.getFetchDirection();
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    target.setFetchDirection(direction);
  }

  @Override
  public int getFetchSize() throws SQLException {
    return target.getFetchSize();
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    target.setFetchSize(rows);
  }

  @Override
  public void setEscapeProcessing(boolean enabled) throws SQLException {
    target.setEscapeProcessing(enabled);
  }

  @Override
  public void setCursorName(String name) throws SQLException {
    target.setCursorName(name);
  }

  @Override
  public int getResultSetConcurrency() throws SQLException {
    return target.getResultSetConcurrency();
  }

  @Override
  public int getResultSetType() throws SQLException {
    return target.getResultSetType();
  }

  @Override
  public int getResultSetHoldability() throws SQLException {
    return target.getResultSetHoldability();
  }

  @Override
  public boolean isClosed() throws SQLException {
    return target.isClosed();
  }

  @Override
  public void setPoolable(boolean poolable) throws SQLException {
    target.setPoolable(poolable);
  }

  @Override
  public boolean isPoolable() throws SQLException {
    return target.isPoolable();
  }

  @Override
  public void closeOnCompletion() throws SQLException {
    target.closeOnCompletion();
  }

  @Override
  public boolean isCloseOnCompletion() throws SQLException {
    return target.isCloseOnCompletion();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return target.unwrap(type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return target.isWrapperFor(type);
  }
}
