package dev.isochron.schema.hive;

import dev.isochron.fault.Category;
import dev.isochron.fault.MessageText;
import dev.isochron.fault.Secrets;
import dev.isochron.schema.definition.DefinitionValue;
import dev.isochron.schema.definition.KeyPath;
import dev.isochron.support.driver.DriverRelease;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A HiveServer2. Its URL may hold a password, so it is never printed. */
final class HiveServer {
  /** With no host, the driver would start a Hive of its own. */
  private static final Pattern URL_PARTS =
      Pattern.compile("(jdbc:hive2://[^/;?#@\\s][^;?#@]*)([^?#]*)(.*)");

  private static final Pattern ACCOUNT = Pattern.compile(";(user|password)=([^;]*)");
  private static final String NO_SUCH_TABLE = "42S02";

  private final KeyPath location;
  private final String addressAndSession;
  private final String variables;
  private final Properties account = new Properties();
  private final Secrets secrets;

  HiveServer(DefinitionValue url) {
    location = url.location();
    secrets = new Secrets(url.text(), Collections.emptyMap());
    Matcher parts = URL_PARTS.matcher(url.text().trim());
    if (!parts.matches() || parts.group(2).startsWith("@")) {
      throw location.fault(
          "It is not the URL of a HiveServer2.",
          "Write \"jdbc:hive2://host:10000/;user=...;password=...\".");
    }
    // The driver logs its URL, and not its properties.
    Matcher pair = ACCOUNT.matcher(parts.group(2));
    while (pair.find()) {
      account.setProperty(pair.group(1), pair.group(2));
    }
    String address = parts.group(1);
    boolean hasPath = address.indexOf('/', "jdbc:hive2://".length()) >= 0;
    addressAndSession = address + (hasPath ? "" : "/") + pair.replaceAll("");
    variables = parts.group(3);
  }

  /** Each column's type by its name, in the table's order. Empty if there is no such table. */
  Optional<Map<String, String>> describe(
      Class<? extends Driver> driver, String database, String table, int timeoutMillis) {
    String sql = "DESCRIBE " + quote(database) + "." + quote(table);
    // Not every version of the driver has a timeout, and a socket ignores interrupts.
    FutureTask<Map<String, String>> task = new FutureTask<>(() -> ask(driver, sql, timeoutMillis));
    Thread thread = new Thread(task, "isochron-hive");
    thread.setContextClassLoader(driver.getClassLoader());
    thread.setDaemon(true);
    thread.start();
    try {
      return Optional.of(task.get(timeoutMillis, TimeUnit.MILLISECONDS));
    } catch (ExecutionException e) {
      SQLException failure =
          e.getCause() instanceof SQLException
              ? (SQLException) e.getCause()
              : new SQLException(e.getCause());
      if (NO_SUCH_TABLE.equals(failure.getSQLState())) {
        return Optional.empty();
      }
      throw location.fault(
          "Hive did not describe the table: " + secrets.explain(failure),
          "Check the URL and its account, schema and table.",
          Category.ofState(String.valueOf(failure.getSQLState())));
    } catch (TimeoutException e) {
      throw location.fault(
          "Hive did not answer in " + timeoutMillis + " ms.",
          "Check the URL, or raise connectionTimeoutMs.",
          Category.NETWORK);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw location.fault("The wait for Hive was interrupted.", "Try again.");
    }
  }

  private Map<String, String> ask(Class<? extends Driver> driver, String sql, int timeoutMillis)
      throws ReflectiveOperationException, SQLException {
    // Frees this thread some time after its caller has given up.
    String timeout =
        addressAndSession.contains(";socketTimeout=")
            ? ""
            : ";socketTimeout=" + Math.min(2L * timeoutMillis, Integer.MAX_VALUE);
    DriverRelease.arrange(driver);
    try (Connection connection =
        driver
            .getConstructor()
            .newInstance()
            .connect(addressAndSession + timeout + variables, account)) {
      if (connection == null) {
        throw new SQLException("The jdbc plugin 'hive' is not Hive's driver");
      }
      try (Statement statement = connection.createStatement();
          ResultSet row = statement.executeQuery(sql)) {
        Map<String, String> columns = new LinkedHashMap<>();
        // After a row with no type, the partition columns are listed again.
        while (row.next() && row.getString(2) != null) {
          columns.put(row.getString(1).trim(), row.getString(2).trim());
        }
        return columns;
      }
    }
  }

  /** Hive replaces variables before it parses, even inside quotes, and has no escape for that. */
  private String quote(String name) {
    if (name.contains("${")) {
      throw location.fault(
          "Hive would take " + MessageText.value(name) + " for a variable.",
          "Give the name itself.");
    }
    return "`" + name.replace("`", "``") + "`";
  }
}
