package dev.isochron.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the commands for changes print and leave, between two schemas on PostgreSQL. */
class ChangesCommandIT {
  @TempDir Path folder;
  private final TestServer server = Product.POSTGRESQL.server();
  private final String shop = server.newSchema();
  private final String copy = server.newSchema();
  private String job;

  @BeforeEach
  void createShopAndJob() throws IOException {
    inShop("CREATE TABLE %s.orders (id int PRIMARY KEY, total int)");
    inShop("INSERT INTO %s.orders VALUES (1, 10), (2, 20), (3, 30)");
    inShop("CREATE TABLE %s.people (id int PRIMARY KEY)");
    String text =
        """
        from = "%1$s&currentSchema=%2$s"
        to = "%1$s&currentSchema=%3$s"
        changes = true
        tables = ["*", { table = orders, rename { total = amount } }]
        """;
    job =
        "--job="
            + Files.writeString(
                folder.resolve("job.conf"), text.formatted(server.urlWithAccount(), shop, copy));
  }

  @AfterEach
  void release() {
    copy("--stop-changes");
  }

  @Test
  void aJobGoesFromItsDryRunToItsRelease() throws IOException {
    long slots = slots();
    assertThat(copy("--dry-run")).contains("CREATE TABLE", "Nothing was changed.");
    assertThat(server.count("pg_tables WHERE schemaname = '" + copy + "'")).isZero();
    assertThat(slots()).isEqualTo(slots);

    assertThat(copy()).contains("Copied 2 tables. Wrote 3 rows", "slot", "--stop-changes");
    assertThat(slots()).isEqualTo(slots + 1);
    assertThat(copy()).startsWith("No changes in 2 tables.");

    inShop("UPDATE %s.orders SET total = 11 WHERE id = 1");
    inShop("DELETE FROM %s.orders WHERE id > 1");
    String printed = copy("--json", "--verify");
    assertThat(printed).contains("Changed 1 of 2 tables", "Wrote 1 row and deleted 2.", "Equal");
    assertThat(counts(printed)).containsExactly("orders copied 1 2", "people unchanged 0 0");
    assertThat(orders()).containsExactly("1|11");

    server.execute("INSERT INTO " + copy + ".orders VALUES (9, 9)");
    copy("--replace");
    assertThat(orders()).containsExactly("1|11");

    assertThat(copy("--stop-changes")).contains("holds nothing more");
    assertThat(slots()).isEqualTo(slots);
    assertThat(orders()).containsExactly("1|11");
    assertThat(copy("--stop-changes")).contains("Nothing was released.");
  }

  @Test
  void aCopyCanBeStoppedAfterItsSourceTablesAreDropped() {
    long slots = slots();
    copy();
    inShop("DROP TABLE %s.orders");
    assertThat(Launcher.execute(1, "copy", job, "--stop-changes")).contains("no table 'orders'");
    assertThat(slots()).isEqualTo(slots + 1);

    inShop("DROP TABLE %s.people");

    assertThat(copy("--stop-changes")).contains(shop + ".people", "holds nothing more");
    assertThat(slots()).isEqualTo(slots);
    inShop("CREATE TABLE %s.orders (id int PRIMARY KEY, total int)");
  }

  @Test
  void stoppingSaysWhenTheSlotIsNotOnThisServer() {
    copy();
    String name =
        server.rows("SELECT DISTINCT copy_name FROM " + copy + ".isochron_changes").get(0);
    server.rows("SELECT pg_drop_replication_slot('" + name + "')");

    assertThat(copy("--stop-changes")).contains("no slot named " + name);
  }

  @Test
  @Timeout(120)
  void followingReplacesOnceTakesInANewTableAndEndsWithItsSums() throws Exception {
    Path output = folder.resolve("output.txt");
    Process process = CommandProcess.start(output, "copy", job, "--follow", "--replace", "--json");
    try {
      await(process, output, "Lag ");
      inShop("DELETE FROM %s.orders WHERE id = 3");
      inShop("CREATE TABLE %1$s.refunds (id int PRIMARY KEY); INSERT INTO %1$s.refunds VALUES (7)");
      await(process, output, "is new to this copy");
      process.destroy();
      process.waitFor();
    } finally {
      process.destroyForcibly();
    }

    String printed = Files.readString(output);
    assertThat(printed)
        .contains("\"status\":\"interrupted\"", "\"error\":null", "rows as of")
        .doesNotContain("Error");
    assertThat(counts(printed))
        .containsExactly("orders copied 3 1", "people copied 0 0", "refunds copied 1 0");
    assertThat(orders()).containsExactly("1|10", "2|20");
  }

  private static void await(Process process, Path output, String text) throws Exception {
    while (!Files.readString(output).contains(text)) {
      assertThat(process.waitFor(20, TimeUnit.MILLISECONDS)).as(Files.readString(output)).isFalse();
    }
  }

  /** Each table's name, status, and rows written and deleted, from the JSON result. */
  private List<String> counts(String printed) throws IOException {
    List<String> counts = new ArrayList<>();
    for (JsonNode table :
        new ObjectMapper()
            .readTree(printed.substring(printed.indexOf("{\"status")))
            .get("tables")) {
      counts.add(
          Stream.of("name", "status", "written", "deleted")
              .map(key -> table.get(key).asText().replace(shop + ".", ""))
              .collect(Collectors.joining(" ")));
    }
    return counts;
  }

  private String copy(String... flags) {
    return Launcher.execute(
        0, Stream.concat(Stream.of("copy", job), Stream.of(flags)).toArray(String[]::new));
  }

  private void inShop(String sql) {
    server.execute(sql.formatted(shop));
  }

  private List<String> orders() {
    return server.rows("SELECT id, amount FROM " + copy + ".orders ORDER BY id");
  }

  private long slots() {
    return server.count("pg_replication_slots");
  }
}
