package dev.isochron.mysql;

import dev.isochron.database.connect.driver.DriverInternals;
import dev.isochron.database.connect.driver.KeepAlive;
import dev.isochron.database.connect.driver.LoginTimeout;
import dev.isochron.database.connect.driver.OldestDriver;
import dev.isochron.database.connect.driver.Retryability;
import dev.isochron.database.connect.driver.ServerSession;
import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.connect.driver.UrlSyntax;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The settings of MariaDB's driver that exact values depend on. */
final class MariadbSession implements SessionRules {
  static final DriverInternals DRIVER = new DriverInternals("org.mariadb.");

  @Override
  public Optional<UrlSyntax> urlSyntax() {
    return Optional.of(UrlSyntax.PLAIN);
  }

  @Override
  public Map<String, String> defaultProperties() {
    Map<String, String> properties = new HashMap<>();
    properties.put("tcpKeepAlive", "true");
    properties.put("tcpKeepIdle", Integer.toString(KeepAlive.IDLE_SECONDS));
    properties.put("tcpKeepInterval", Integer.toString(KeepAlive.INTERVAL_SECONDS));
    properties.put("tcpKeepCount", Integer.toString(KeepAlive.PROBES));
    return properties;
  }

  @Override
  public Map<String, String> requiredProperties() {
    Map<String, String> properties = new HashMap<>();
    // The text protocol gives a FLOAT six digits, and needs values escaped.
    properties.put("useServerPrepStmts", "true");
    properties.put("tinyInt1isBit", "false");
    properties.put("yearIsDateType", "false");
    properties.put("useOldAliasMetadataBehavior", "false");
    // In any other zone, the text of a DATETIME moves out of the JVM's gaps.
    properties.put("connectionTimeZone", "UTC");
    properties.put("preserveInstants", "false");
    // An upsert tells a missing row by its count, which must be given, and include unchanged rows.
    properties.put("useAffectedRows", "false");
    properties.put("useBulkStmts", "false");
    // Replaying would hide a lost connection, and with it this session's state.
    properties.put("transactionReplay", "false");
    return properties;
  }

  @Override
  public void prepare(Connection connection) throws SQLException {
    MysqlSession.prepareServer(connection);
    try (Statement statement = connection.createStatement()) {
      // As Connector/J does: the server drops a result that a slow sink leaves unread for a minute.
      statement.execute(
          "SET net_write_timeout = CAST(GREATEST(@@net_write_timeout, "
              + MysqlSession.UNREAD_RESULT_SECONDS
              + ") AS UNSIGNED)");
    }
  }

  @Override
  public boolean leavesSessionUnchanged(String sql) {
    return MysqlSession.isHarmless(sql) || SessionRules.super.leavesSessionUnchanged(sql);
  }

  @Override
  public Optional<OldestDriver> oldestDriver() {
    return Optional.of(new OldestDriver("MariaDB Connector/J", "org.mariadb.", "3.0.8"));
  }

  @Override
  public Retryability retryability(SQLException failure) {
    return MysqlSession.retryabilityOf(failure);
  }

  @Override
  public boolean endsSession(SQLException failure) {
    return MysqlSession.isEndOfSession(failure);
  }

  @Override
  public Optional<LoginTimeout> loginTimeout() {
    return Optional.of(LoginTimeout.byProperty("connectTimeout", TimeUnit.MILLISECONDS));
  }

  @Override
  public Optional<String> socketPath() {
    return Optional.of("client.socket");
  }

  @Override
  public Optional<ServerSession> identify(Connection connection) throws SQLException {
    return MysqlThreadSession.of(connection, DRIVER, "getThreadId()");
  }

  @Override
  public boolean timesKeepAliveProbes() {
    return true;
  }
}
