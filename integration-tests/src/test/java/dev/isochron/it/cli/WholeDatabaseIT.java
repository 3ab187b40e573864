package dev.isochron.it.cli;

import static dev.isochron.it.cli.Launcher.execute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.it.definition.Shop;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import org.junit.jupiter.api.Test;

/** An application's schema, moved between MySQL and PostgreSQL by one command each way. */
class WholeDatabaseIT {
  private final TestServer mysql = Product.MYSQL.server();
  private final TestServer postgres = Product.POSTGRESQL.server();

  @Test
  void theShopGoesToPostgresAndBackAndServesItsApplication() {
    String original = Shop.createIn(mysql);
    String there = postgres.newSchema();
    String back = mysql.newSchema();

    assertThat(onAllTables("copy", inMysql(original), inPostgres(there)))
        .contains("Copied 4 tables", "Left behind", "big_orders", "trim_name", "restock");
    assertThat(onAllTables("copy", inPostgres(there), inMysql(back))).contains("Copied 4 tables");

    onAllTables("verify", inMysql(original), inPostgres(there));
    onAllTables("verify", inMysql(original), inMysql(back));
    Shop.assertWorks(postgres, there);
    Shop.assertWorks(mysql, back);
    // The application has changed the copy, so the same comparison must now fail.
    execute(1, "verify", "--table=*", "--from=" + inMysql(original), "--to=" + inMysql(back));
  }

  @Test
  void aReplaceRestoresAShopWhoseTablesReferToEachOther() {
    String original = Shop.createIn(mysql);
    String there = postgres.newSchema();
    onAllTables("copy", inMysql(original), inPostgres(there));
    Shop.assertWorks(postgres, there);

    execute(
        0,
        "copy",
        "--table=*",
        "--replace",
        "--from=" + inMysql(original),
        "--to=" + inPostgres(there));

    assertThat(postgres.rows("SELECT id, referrer FROM " + there + ".customers ORDER BY id"))
        .containsExactly("1|3", "3|null");
    onAllTables("verify", inMysql(original), inPostgres(there));
  }

  private static String onAllTables(String command, String from, String to) {
    return execute(0, command, "--table=*", "--from=" + from, "--to=" + to);
  }

  private String inMysql(String database) {
    return mysql
        .urlWithAccount()
        .replaceFirst("/" + mysql.database() + "\\?", "/" + database + "?");
  }

  private String inPostgres(String schema) {
    return postgres.urlWithAccount() + "&currentSchema=" + schema;
  }
}
