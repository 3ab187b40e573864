package dev.isochron.it.cli;

import dev.isochron.it.servers.TestServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;

/**
 * Writes random transactions to the tables accounts and holds, and to carts, whose items go with
 * them by a cascade. Each keeps the sum of all their amounts, and no part of one does.
 */
final class LedgerWriter implements Callable<Integer> {
  static final String SUM =
      "SELECT (SELECT COALESCE(SUM(amount), 0) FROM accounts) + (SELECT COALESCE(SUM(amount), 0) FROM holds)"
          + " + (SELECT COALESCE(SUM(amount), 0) FROM items)";

  private static final List<String> TABLES = List.of("accounts", "holds");
  private static final List<String> TAGS = List.of("a", "é", "o'k", "日本", "x y");
  private static final long KEYS_PER_WRITER = 1_000_000_000;

  private final String url;
  private final Random random;
  private final long firstKey;
  private long nextKey;
  private Connection connection;
  private volatile boolean isStopped;

  /** Writers have keys of their own, by their numbers from 1, and share account 0. */
  LedgerWriter(String url, int number, long seed) {
    this.url = url;
    random = new Random(seed);
    firstKey = number * KEYS_PER_WRITER;
    nextKey = firstKey;
  }

  /** Their amounts add up to 1,000,000. */
  static void createTables(TestServer server, String schema) {
    server.execute(
        "CREATE TABLE " + schema + ".accounts (id BIGINT PRIMARY KEY, amount BIGINT NOT NULL)");
    server.execute(
        "CREATE TABLE "
            + schema
            + ".holds (id BIGINT, tag VARCHAR(10) DEFAULT 'a', amount BIGINT NOT NULL, PRIMARY KEY (tag, id))");
    server.execute("CREATE TABLE " + schema + ".carts (id BIGINT PRIMARY KEY)");
    server.execute(
        ("CREATE TABLE %1$s.items (id BIGINT PRIMARY KEY, cart BIGINT NOT NULL, amount BIGINT NOT NULL,"
                + " FOREIGN KEY (cart) REFERENCES %1$s.carts (id) ON DELETE CASCADE)")
            .formatted(schema));
    server.execute(
        "INSERT INTO " + schema + ".accounts SELECT n, 1000 FROM " + server.numbers(1000));
  }

  void stop() {
    isStopped = true;
  }

  /** Gives the number of its commits. */
  @Override
  public Integer call() throws SQLException, InterruptedException {
    int commits = 0;
    try (Connection opened = DriverManager.getConnection(url)) {
      connection = opened;
      connection.setAutoCommit(false);
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      while (!isStopped) {
        try {
          commits += transact() ? 1 : 0;
        } catch (SQLTransactionRollbackException deadlock) {
          connection.rollback();
        }
        Thread.sleep(random.nextInt(15));
      }
    }
    return commits;
  }

  private boolean transact() throws SQLException, InterruptedException {
    long added = 0;
    for (int steps = 1 + random.nextInt(4); steps > 0; steps--) {
      if (random.nextInt(10) == 0) {
        Savepoint before = connection.setSavepoint();
        change();
        connection.rollback(before);
      }
      added += change();
    }
    if (random.nextInt(20) == 0) {
      // Long enough for a snapshot to fall inside it.
      Thread.sleep(100);
    }
    if (random.nextInt(6) == 0) {
      connection.rollback();
      return false;
    }
    if (random.nextBoolean()) {
      update("UPDATE accounts SET amount = amount - ? WHERE id = 0", added);
    } else {
      insert(oneOf(TABLES), -added);
    }
    connection.commit();
    return true;
  }

  /** Gives what it added to the sum. */
  private long change() throws SQLException {
    if (random.nextInt(3) == 0) {
      return changeCart();
    }
    String table = oneOf(TABLES);
    long amount = 1 + random.nextInt(1000);
    Row row = someRow(table);
    switch (row == null ? 0 : random.nextInt(6)) {
      case 0 -> insert(table, amount);
      case 1 -> update("UPDATE " + table + " SET amount = amount + ? WHERE id = ?", amount, row.id);
      case 2 ->
          update(
              "UPDATE " + table + " SET amount = amount + ?, id = ? WHERE id = ?",
              amount,
              nextKey++,
              row.id);
      case 3 -> {
        update("UPDATE holds SET tag = ? WHERE id = ?", oneOf(TAGS), row.id);
        return 0;
      }
      default -> {
        update("DELETE FROM " + table + " WHERE id = ?", row.id);
        return -row.amount;
      }
    }
    return amount;
  }

  private long changeCart() throws SQLException {
    String carts =
        "(SELECT id, (SELECT COALESCE(SUM(amount), 0) FROM items WHERE cart = carts.id) AS amount FROM carts) filled";
    Row cart = someRow(carts);
    Row item = someRow("items");
    switch (cart == null || item == null ? 0 : random.nextInt(4)) {
      case 0, 1 -> {
        long id = nextKey++;
        update("INSERT INTO carts VALUES (?)", id);
        update("INSERT INTO items VALUES (?, ?, 7), (?, ?, 11)", nextKey++, id, nextKey++, id);
        return 18;
      }
      case 2 -> {
        update("UPDATE items SET cart = ? WHERE id = ?", cart.id, item.id);
        return 0;
      }
      default -> {
        update("DELETE FROM carts WHERE id = ?", cart.id);
        return -cart.amount;
      }
    }
  }

  private record Row(long id, long amount) {}

  private Row someRow(String table) throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT id, amount FROM " + table + " WHERE id >= ? AND id < ? ORDER BY id LIMIT 1")) {
      query.setLong(1, firstKey + (long) (random.nextDouble() * (nextKey - firstKey)));
      query.setLong(2, nextKey);
      try (ResultSet row = query.executeQuery()) {
        return row.next() ? new Row(row.getLong(1), row.getLong(2)) : null;
      }
    }
  }

  private void insert(String table, long amount) throws SQLException {
    update("INSERT INTO " + table + " (id, amount) VALUES (?, ?)", nextKey++, amount);
  }

  private void update(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      statement.executeUpdate();
    }
  }

  private String oneOf(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
