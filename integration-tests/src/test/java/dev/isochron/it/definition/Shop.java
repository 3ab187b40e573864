package dev.isochron.it.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.dialect.Database;
import dev.isochron.it.engine.Engine;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;

/**
 * A schema with all that a copy carries, and what its application expects of it, in any database.
 */
public final class Shop {
  public static final List<String> TABLES = List.of("customers", "products", "orders", "items");

  /** The rows that it starts with. The next customer is number 50, and the next order 701. */
  public static final List<String> ROWS =
      List.of(
          "customers (id, email, tier, perks, age, referrer) VALUES (3, 'cy@x.org', 'it''s', 'fast,a+b', 255, NULL), (1, 'ann@x.org', 'gold', '', 0, 3)",
          "products (code, title, url) VALUES ('pen', 'Pen', 'https://example.org/pen')",
          "orders (id, customer, placed) VALUES (700, 1, '2024-05-06')",
          "items (order_id, product, quantity, price) VALUES (700, 'pen', 3, 1.25)");

  private static final List<String> REFUSED =
      List.of(
          "customers (email) VALUES ('ann@x.org')",
          "customers (email) VALUES ('no-sign')",
          "customers (email) VALUES ('a@b')",
          "customers (email) VALUES (NULL)",
          "customers (id, email) VALUES (1, 'new@x.org')",
          "customers (id, email) VALUES (65536, 'new@x.org')",
          "customers (email, name) VALUES ('new@x.org', REPEAT('x', 41))",
          "customers (email, tier) VALUES ('new@x.org', 'tin')",
          "customers (email, perks) VALUES ('new@x.org', 'fast,aab')",
          "customers (email, age) VALUES ('new@x.org', -1)",
          "customers (email, age) VALUES ('new@x.org', 256)",
          "customers (email, since) VALUES ('new@x.org', 1900)",
          "customers (email, token) VALUES ('new@x.org', 'abcde')",
          "customers (email, referrer) VALUES ('new@x.org', 2)",
          "products (code, title) VALUES ('thirteen-long', 'Ink')",
          "products (code, title) VALUES ('cap', '')",
          "products (code, title) VALUES ('cap', 'N/A')",
          "products (code, title, price) VALUES ('cap', 'Cap', 0)",
          "products (code, title, price) VALUES ('cap', 'Cap', NULL)",
          "products (code, title, stock) VALUES ('cap', 'Cap', 8388608)",
          "orders (customer) VALUES (2)",
          "orders (customer, placed, shipped) VALUES (1, '2024-05-06', '2024-05-05')",
          "items (order_id, product, price) VALUES (700, 'cap', 1)",
          "items (order_id, product, price) VALUES (700, 'pen', 1)",
          "items (order_id, product, quantity, price) VALUES (700, 'ink', 0, 1)");

  private Shop() {}

  /** With its rows, in a new schema, whose name it gives. */
  public static String createIn(TestServer server) {
    String schema = server.newSchema();
    String file = server.product() == Product.POSTGRESQL ? "postgresql" : "mysql";
    try (InputStream script = Shop.class.getResourceAsStream("/shop/" + file + ".sql")) {
      for (String statement :
          new String(script.readAllBytes(), StandardCharsets.UTF_8).split(";\n")) {
        server.execute(statement.replace("$s", schema));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    ROWS.forEach(rows -> server.execute("INSERT INTO " + schema + "." + rows));
    if (server.product() == Product.POSTGRESQL) {
      server.rows("SELECT setval('" + schema + ".orders_id_seq', 700)");
    }
    return schema;
  }

  /** Runs the application on a shop that has {@link #ROWS}, which it changes. */
  public static void assertWorks(TestServer server, String schema) {
    String into = "INSERT INTO " + schema + ".";
    server.execute(into + "customers (email) VALUES ('bo@x.org')");
    server.execute(into + "products (code, title) VALUES ('ink', 'Ink')");
    server.execute(into + "orders (customer) VALUES (50)");
    server.execute(into + "items (order_id, product, price) VALUES (701, 'ink', 2.50)");
    assertThat(
            server.rows(
                "SELECT id, name, tier, perks FROM "
                    + schema
                    + ".customers WHERE email = 'bo@x.org' AND is_active = TRUE AND OCTET_LENGTH(token) = 2 AND created > '2024-01-01' AND changed > '2024-01-01 00:00:00'"))
        .containsExactly("50|O'Neil \\ é?|basic|");
    assertThat(
            server.rows(
                "SELECT price, stock, released FROM " + schema + ".products WHERE code = 'ink'"))
        .containsExactly("9.90|-1|2020-02-29");
    assertThat(server.rows("SELECT order_id, total FROM " + schema + ".items ORDER BY 1"))
        .containsExactly("700|3.75", "701|2.50");

    assertRefuses(server, REFUSED.stream().map(rows -> into + rows).toList());
    assertRefuses(server, List.of("DELETE FROM " + schema + ".products"));

    server.execute("DELETE FROM " + schema + ".customers WHERE id = 3");
    server.execute("UPDATE " + schema + ".customers SET id = 9 WHERE id = 1");
    server.execute("DELETE FROM " + schema + ".orders WHERE id = 701");
    assertThat(
            server.rows(
                "SELECT customer, referrer, order_id FROM %1$s.customers c JOIN %1$s.orders ON customer = c.id CROSS JOIN %1$s.items"
                    .formatted(schema)))
        .containsExactly("9|null|700");
  }

  /**
   * Each for its data, and not for a mistake in its SQL. MySQL has general states for a check and
   * an ENUM.
   */
  public static void assertRefuses(TestServer server, List<String> statements) {
    // The server's own console is not strict, and would clip a value.
    try (Database strict = new Engine(server).open()) {
      strict.connection().setAutoCommit(true);
      for (String sql : statements) {
        assertThatThrownBy(() -> strict.execute(sql), "%s", sql)
            .isInstanceOfSatisfying(
                SQLException.class,
                e ->
                    assertThat(e.getSQLState() + " " + e.getErrorCode())
                        .as("%s: %s", sql, e)
                        .matches("2[23].*|.* (3819|1265|4025)"));
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
