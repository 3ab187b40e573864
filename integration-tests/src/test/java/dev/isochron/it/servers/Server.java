package dev.isochron.it.servers;

import dev.isochron.database.connect.ConnectionSpec;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A running database, with a plain JDBC connection that no product code touches. */
public final class Server implements AutoCloseable {
  private static final String RUN = Long.toString(System.currentTimeMillis(), Character.MAX_RADIX);
  private static final AtomicInteger NAMES = new AtomicInteger();

  private final Product product;
  private final String url;
  private final String user;
  private final String password;
  private final Connection connection;
  private final Deque<String> drops = new ArrayDeque<>();

  Server(Product product, String url, String user, String password) throws SQLException {
    this.product = product;
    this.url = url;
    this.user = user;
    this.password = password;
    this.connection = DriverManager.getConnection(url, user, password);
    execute(product.sessionSetup());
  }

  public Product product() {
    return product;
  }

  /** With no credentials in it. */
  public String url() {
    return url;
  }

  public String user() {
    return user;
  }

  public String password() {
    return password;
  }

  public String database() {
    return address().getPath().substring(1);
  }

  private URI address() {
    return URI.create(url.substring("jdbc:".length()));
  }

  /** The connection properties of the product's own stages. */
  public Map<String, String> stageProperties() {
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put("jdbcPluginName", product.id());
    properties.put("host", address().getHost());
    properties.put("port", address().getPort() < 0 ? "" : Integer.toString(address().getPort()));
    properties.put("database", database());
    properties.put("user", user);
    properties.put("password", password);
    return properties;
  }

  public ConnectionSpec.Builder connectionSpec() {
    return ConnectionSpec.to(url).property("user", user).property("password", password);
  }

  /** A name that nothing else on this server has. */
  public String newName() {
    return "iso_" + RUN + "_" + NAMES.incrementAndGet();
  }

  /** Creates a table that is dropped when the tests end. Each row is a list of SQL literals. */
  public String table(String columns, String... rows) {
    String name = create("TABLE", "(" + columns + ")");
    if (rows.length > 0) {
      execute("INSERT INTO " + name + " VALUES (" + String.join("), (", rows) + ")");
    }
    return name;
  }

  /** Creates a table, type or the like under a new name, and drops it when the tests end. */
  public String create(String kind, String definition) {
    return create(kind, newName(), definition);
  }

  public String create(String kind, String name, String definition) {
    execute("CREATE " + kind + " " + name + " " + definition);
    drops.push("DROP " + kind + " " + name);
    return name;
  }

  public void execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  /** Each row as the server's text, with a bar between its columns. */
  public List<String> rows(String sql) {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        List<String> values = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          values.add(result.getString(i));
        }
        rows.add(String.join("|", values));
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  public long count(String from) {
    return Long.parseLong(rows("SELECT COUNT(*) FROM " + from).get(0));
  }

  /** Leaves a server that the tests did not start as they found it. */
  void dropEverything() {
    drops.forEach(this::execute);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
