package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import dev.isochron.values.ValueRules;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Changed keys that are many, alike or unfit, between real MySQL and PostgreSQL. */
@ParameterizedClass
@CsvSource({"POSTGRESQL, MYSQL", "MYSQL, POSTGRESQL"})
class ChangedKeysIT extends FollowedTables {
  ChangedKeysIT(Product first, Product second) {
    super(first, second);
  }

  private static String text(TestServer server, boolean ignoresCase) {
    if (server.product() == Product.MYSQL) {
      return "VARCHAR(9) COLLATE " + (ignoresCase ? "utf8mb4_0900_ai_ci" : "utf8mb4_0900_bin");
    }
    String anyCase = "(provider = icu, locale = 'und-u-ks-level2', deterministic = false)";
    return "VARCHAR(9)" + (ignoresCase ? " COLLATE " + server.create("COLLATION", anyCase) : "");
  }

  @Test
  void aRowThatTwoStreamsFindByTwoSpellingsIsWrittenOnce() {
    String words = table("w " + text(source, true) + " PRIMARY KEY, n INT");
    change("INSERT INTO " + words + " SELECT CONCAT('k', n), n FROM " + source.numbers(6000));
    round();

    change("UPDATE " + words + " SET w = UPPER(w)", "DELETE FROM " + words + " WHERE n % 1000 = 1");

    assertThat(counts(round())).containsExactly("5994 written, 6006 deleted");
    assertThat(target.rows("SELECT COUNT(*), MIN(w), MAX(w), SUM(n) FROM " + words))
        .containsExactly("5994|K0|K999|17981994");
  }

  @Test
  void aKeyDoesNotDisplaceAnotherThatTheTargetTakesForIt() {
    String columns = "w %s, n INT, PRIMARY KEY (w, n)";
    String words = table(columns.formatted(text(source, false)), "'a', 1", "'b', 1", "'a', 2");
    target.execute("CREATE TABLE " + words + " (" + columns.formatted(text(target, true)) + ")");
    round();

    change("UPDATE " + words + " SET w = 'B' WHERE w = 'b'");
    round();
    assertThat(copyOf(words)).containsExactlyInAnyOrder("a|1", "B|1", "a|2");

    change("INSERT INTO " + words + " VALUES ('A', 1)", "DELETE FROM " + words + " WHERE n = 2");
    assertThatThrownBy(this::round).hasMessageContainingAll("w='a'", "n='1'", "collation");
    change("DELETE FROM " + words + " WHERE w = 'A'");
    assertThatThrownBy(this::round).hasMessageContainingAll("w='a'", "writeMode=replace");
    assertThat(copyOf(words)).containsExactlyInAnyOrder("a|1", "B|1", "a|2");

    options.replaces = true;
    round();
    assertThat(copyOf(words)).containsExactlyInAnyOrder("a|1", "B|1");
  }

  @Test
  void theCopyGoesOnOnceAKeyThatDoesNotFitIsCorrected() {
    String table = table("id BIGINT PRIMARY KEY", "1");
    target.execute("CREATE TABLE " + table + " (id SMALLINT PRIMARY KEY)");
    round();

    change("INSERT INTO " + table + " VALUES (65537)");
    assertThatThrownBy(this::round).hasMessageContaining("65537");
    change("UPDATE " + table + " SET id = 2 WHERE id = 65537");
    round();

    assertThat(copyOf(table)).containsExactly("1", "2");
  }

  @Test
  void aDateThatTheTargetLacksMayComeAndGo() {
    String table = table("id DATE PRIMARY KEY", "'2020-01-01'");
    round();

    boolean isMysql = source.product() == Product.MYSQL;
    change(
        isMysql
            ? "INSERT IGNORE INTO " + table + " VALUES ('0000-00-00')"
            : "INSERT INTO " + table + " VALUES ('infinity')",
        "UPDATE " + table + " SET id = '2020-01-02' WHERE id <> '2020-01-01'");
    round();

    assertThat(copyOf(table)).containsExactly("2020-01-01", "2020-01-02");
  }

  @Test
  void aNumberThatIsCopiedAsTextIsDeletedByAllItsDigits() {
    String type = source.product() == Product.MYSQL ? "DECIMAL(5, 2)" : "NUMERIC";
    String table = table("id " + type + " PRIMARY KEY", "1.50", "2.00", "3.10");
    target.execute("CREATE TABLE " + table + " (id VARCHAR(9) PRIMARY KEY)");
    round();

    change("DELETE FROM " + table + " WHERE id < 3");
    round();

    assertThat(copyOf(table)).containsExactly("3.10");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          VARCHAR(9)   | INT          | '7' | '007'
          VARCHAR(9)   | CHAR(5)      | 'a' | 'a '
          TIME(6)      | TIME(0)      | '01:02:03' | '01:02:03.2'
          VARCHAR(36)  | UUID         | 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11' | 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'
          """)
  void aKeyThatWouldBeStoredAsAnotherStopsTheRoundAndDeletesNothing(
      String type, String stored, String kept, String other) {
    assumeTrue(!stored.equals("UUID") || target.product() == Product.POSTGRESQL, "has no UUID");
    String collation =
        type.startsWith("VARCHAR") && source.product() == Product.MYSQL
            ? " COLLATE utf8mb4_0900_bin"
            : "";
    String table = table("id " + type + collation + " PRIMARY KEY, n INT", kept + ", 1");
    target.execute("CREATE TABLE " + table + " (id " + stored + " PRIMARY KEY, n INT)");
    options.loadRules = options.loadRules.with(ValueRules.OnPrecisionLoss.TRUNCATE);
    round();

    change("INSERT INTO " + table + " VALUES (" + other + ", 2)");
    assertThatThrownBy(this::round).hasMessageContaining("could be taken for another key");
    change("DELETE FROM " + table + " WHERE n = 2");
    round();

    assertThat(target.rows("SELECT n FROM " + table)).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"CHAR(5)", "VARCHAR(5)"})
  void theTargetsPaddingMakesNoOtherKey(String type) {
    String table =
        table(
            "w " + type + ", d DECIMAL(3, 1), n INT, PRIMARY KEY (w, d)",
            "'a', 1.5, 1",
            "'b', 2, 1");
    target.execute(
        "CREATE TABLE " + table + " (w CHAR(7), d DECIMAL(6, 3), n INT, PRIMARY KEY (w, d))");
    round();

    change("UPDATE " + table + " SET n = 2", "DELETE FROM " + table + " WHERE w = 'b'");
    round();

    assertThat(target.rows("SELECT d, n FROM " + table)).containsExactly("1.500|2");
  }

  @Test
  void aKeyThatAnHeirRepeatsStopsTheRound() {
    assumeTrue(source.product() == Product.POSTGRESQL, "only PostgreSQL's tables inherit");
    String parent = table("id INT PRIMARY KEY, v INT", "1, 1");
    String heir = source.create("TABLE", "(PRIMARY KEY (id)) INHERITS (" + parent + ")");
    round();

    change("INSERT INTO " + heir + " VALUES (1, 2)");

    assertThatThrownBy(this::round).hasMessageContaining("id='1'");
    assertThat(copyOf(parent)).containsExactly("1|1");
  }
}
