package dev.isochron.postgresql;

import dev.isochron.database.connect.driver.DriverObject;
import dev.isochron.database.sql.SqlLexer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/**
 * A connection through a pooler, such as PgBouncer in transaction mode, which may give each
 * transaction another server session. Nothing is left on that session: no statement outlives its
 * transaction, and each transaction starts by making its own settings.
 */
final class SharedConnection {
  private static final Pattern SET =
      Pattern.compile(
          "(?is)(?:\\s|"
              + SqlLexer.LINE_COMMENT
              + "|"
              + SqlLexer.BLOCK_COMMENT
              + ")*+SET\\s+"
              + "(?:LOCAL\\s+|SESSION\\s+(?!AUTHORIZATION\\b)(?:CHARACTERISTICS\\s+AS\\s+)?)?(.*)");
  private static final Pattern SET_CONFIG = Pattern.compile("(?i)\\bset_config\\b");
  private static final Pattern RUNS_SQL =
      Pattern.compile("execute.*|getMetaData|getParameterMetaData");

  private final Connection driver;
  private final List<String> ownSettings;
  private final List<String> usersSettings = new ArrayList<>();

  /** The driver's queries in this transaction, which may have a name on the server. */
  private final Set<Object> named = Collections.newSetFromMap(new IdentityHashMap<>());

  private int isolation = Connection.TRANSACTION_NONE;
  private boolean hasBegun;

  /** What {@link Connection#unwrap} gives for a shared connection. */
  interface Transactions {
    /** For work that goes around the connection, to the driver's own objects. */
    void begin() throws SQLException;
  }

  private SharedConnection(Connection driver, List<String> ownSettings) {
    this.driver = driver;
    this.ownSettings = ownSettings;
  }

  /** The settings are what follows SET. They win over those among the user's queries. */
  static Connection of(Connection driver, List<String> initQueries, List<String> settings)
      throws SQLException {
    DriverObject.behind(driver).call("setPrepareThreshold", 0);
    // A query that streams or is described is named all the same, and every client's names would
    // start at S_1.
    PostgresSession.DRIVER.write(
        DriverObject.behind(driver).call("getQueryExecutor").as(Object.class),
        "nextUniqueID",
        ThreadLocalRandom.current().nextLong(Long.MAX_VALUE / 2),
        "its statements' names may collide with those of the pooler's other clients");
    SharedConnection shared = new SharedConnection(driver, settings);
    Connection connection = proxy(Connection.class, shared::onConnection);
    if (!initQueries.isEmpty()) {
      shared.initialize(connection, initQueries);
    }
    return connection;
  }

  /** A SET is kept for every transaction. Anything else runs once. */
  private void initialize(Connection connection, List<String> initQueries) throws SQLException {
    connection.setAutoCommit(false);
    for (String query : initQueries) {
      for (String sql : new PostgresDialect().lexer().statements(query)) {
        Matcher set = SET.matcher(sql);
        if (set.matches()) {
          usersSettings.add(set.group(1));
        } else if (SET_CONFIG.matcher(sql).find()) {
          throw new SQLException(
              "behind a pooler, what set_config sets would not last, and other clients would get it. Write it as SET");
        }
        try (Statement statement = connection.createStatement()) {
          statement.execute(set.matches() ? "SELECT 1" : sql);
        }
        connection.commit();
      }
    }
    connection.setAutoCommit(true);
  }

  private void begin() throws SQLException {
    if (driver.getAutoCommit()) {
      if (!usersSettings.isEmpty()) {
        throw new SQLException(
            "behind a pooler, a SET in initQueries lasts only inside a transaction. Give the account that setting with ALTER ROLE");
      }
      // Outside a transaction, this is one of the few settings that PgBouncer keeps for each
      // client.
      run("SET TIME ZONE 'UTC'");
    } else if (!hasBegun || isIdle()) {
      List<String> settings = new ArrayList<>(usersSettings);
      settings.addAll(ownSettings);
      if (isolation != Connection.TRANSACTION_NONE) {
        settings.add("TRANSACTION ISOLATION LEVEL " + nameOf(isolation));
      }
      run("SET LOCAL " + String.join("\n; SET LOCAL ", settings));
      hasBegun = true;
    }
  }

  /**
   * The driver drops a closed query's name with its next command, which is the transaction's last.
   */
  private void end() throws SQLException {
    for (Object query : named) {
      DriverObject.of(query).call("close");
    }
    named.clear();
    hasBegun = false;
  }

  private static String nameOf(int isolation) {
    if (isolation == Connection.TRANSACTION_SERIALIZABLE) {
      return "SERIALIZABLE";
    }
    return isolation == Connection.TRANSACTION_REPEATABLE_READ
        ? "REPEATABLE READ"
        : "READ COMMITTED";
  }

  /** The driver also knows of a COMMIT in a script. */
  private boolean isIdle() throws SQLException {
    return DriverObject.behind(driver)
        .call("getTransactionState")
        .as(Enum.class)
        .name()
        .equals("IDLE");
  }

  private void run(String sql) throws SQLException {
    try (Statement statement = driver.createStatement()) {
      statement.execute(sql);
    }
  }

  @Nullable
  private Object onConnection(Object proxy, Method method, Object[] arguments) throws Throwable {
    switch (method.getName()) {
      case "setTransactionIsolation":
        // The driver would set it for the session.
        if (!isIdle()) {
          throw new SQLException("The isolation level cannot change inside a transaction", "25001");
        }
        isolation = (Integer) arguments[0];
        return null;
      case "getTransactionIsolation":
        return isolation != Connection.TRANSACTION_NONE
            ? isolation
            : driver.getTransactionIsolation();
      case "isWrapperFor":
        return arguments[0] == Transactions.class || driver.isWrapperFor((Class<?>) arguments[0]);
      case "unwrap":
        return arguments[0] == Transactions.class
            ? (Transactions) this::begin
            : driver.unwrap((Class<?>) arguments[0]);
      case "setSavepoint":
      case "getSchema":
        begin();
        break;
      case "commit":
      case "rollback":
        // A rollback to a savepoint keeps the settings, which came before it.
        if (arguments == null) {
          end();
        }
        break;
      default:
        break;
    }
    Object result = invoke(driver, method, arguments);
    return result instanceof Statement ? beginning(method.getReturnType(), result) : result;
  }

  private Object beginning(Class<?> type, Object statement) {
    return proxy(
        type,
        (proxy, method, arguments) -> {
          if (!method.getName().startsWith("set") && RUNS_SQL.matcher(method.getName()).matches()) {
            begin();
            if (statement instanceof PreparedStatement) {
              PostgresSession.DRIVER
                  .read(
                      statement,
                      "preparedQuery.query",
                      Object.class,
                      "prepared statements may stay on the pooler's server sessions")
                  .ifPresent(named::add);
            }
          }
          return invoke(statement, method, arguments);
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            SharedConnection.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @Nullable
  private static Object invoke(Object target, Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
