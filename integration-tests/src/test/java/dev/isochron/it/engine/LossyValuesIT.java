package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.read.ReadSpec;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Values of which a server sends less than it stores. */
class LossyValuesIT {
  private static final String SJIS = "id INT PRIMARY KEY, v VARCHAR(9) CHARACTER SET sjis";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      MYSQL      | VARCHAR(9) CHARSET sjis   | _binary X'8740'   | '?'
      MARIADB    | VARCHAR(9) CHARSET cp1250 | _binary X'418142' | 'A?B'
      MYSQL      | JSON                      | JSON_ARRAY(DATE'2024-05-06') | JSON_ARRAY('2024-05-06')
      POSTGRESQL | oid                       | lo_from_bytea(0, 'hello')    | NULL
      POSTGRESQL | oid[]                     | ARRAY[1, lo_create(0)]       | NULL
      """)
  void aReadStopsAndVerifyFindsNoEquality(
      Product product, String type, String value, String lookAlike) {
    TestServer server = product.server();
    String from = server.table("id INT PRIMARY KEY, v " + type, "1, NULL", "2, " + value);
    String to = server.table("id INT PRIMARY KEY, v " + type, "1, NULL", "2, " + lookAlike);
    if (lookAlike.equals("NULL")) {
      server.execute("UPDATE %s t SET v = f.v FROM %s f WHERE f.id = t.id".formatted(to, from));
    }
    Engine engine = new Engine(server);

    assertThatThrownBy(() -> engine.read(ReadSpec.table(null, from)))
        .hasMessageContaining(from + "', column 'v', row id='2'");
    var result = Verification.of(engine, from, to);
    assertThat(result.matches()).isFalse();
    assertThat(result.counts().same()).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB"})
  void anExpressionIsCheckedTooAndACastIsTheWayOut(Product product) {
    TestServer server = product.server();
    String table = server.table(SJIS, "1, _binary X'8740'");
    Engine engine = new Engine(server);

    assertThatThrownBy(
            () ->
                engine.read(
                    ReadSpec.query(
                        "SELECT id, TRIM(v) AS w FROM " + table + " UNION ALL SELECT 2, NULL")))
        .hasMessageContainingAll("column 'w'", "come back from Unicode");
    assertThat(engine.read(ReadSpec.query("SELECT CAST(v AS BINARY) AS v FROM " + table), "v"))
        .containsExactly(Fields.hex("8740"));
    assertThat(
            engine.read(ReadSpec.query("SELECT CONVERT(v USING utf8mb4) AS v FROM " + table), "v"))
        .containsExactly("?");
  }

  @Test
  void aReadSplitsOnAKeyInSuchACharacterSet() {
    TestServer server = Product.MYSQL.server();
    String table = server.table(SJIS, "1, '日'", "2, '本'", "3, '?'", "4, 'a'");

    for (ReadSpec read :
        List.of(
            ReadSpec.table(null, table),
            ReadSpec.query("SELECT * FROM " + table + " WHERE $CONDITIONS"))) {
      assertThat(
              new Engine(server)
                  .read(
                      read.splitBy("v").consistency(ReadSpec.Consistency.NEVER).numSplits(2), "v"))
          .containsExactlyInAnyOrder("日", "本", "?", "a");
    }
  }

  @Test
  void aDecimalInJsonArrivesEqualOnTheServer() {
    TestServer server = Product.MYSQL.server();
    String from = server.table("v JSON", "JSON_OBJECT('price', CAST('19.90' AS DECIMAL(6,2)))");
    String to = server.table("v JSON");
    Engine engine = new Engine(server);

    engine.write(engine.into(to), engine.read(ReadSpec.table(null, from)));

    assertThat(server.count(from + " a, " + to + " b WHERE a.v = b.v")).isEqualTo(1);
  }

  @Test
  void aJsonNumberThatOnlyMysqlsParserMissesIsStillRead() {
    TestServer server = Product.MYSQL.server();
    String table = server.table("v JSON", "JSON_ARRAY('a', 0.9999999999999999e0)");

    assertThat(new Engine(server).read(ReadSpec.table(null, table), "v"))
        .containsExactly("[\"a\", 0.9999999999999999]");
  }

  @Test
  void aDomainOverOidIsCheckedAndLoGetIsTheWayOut() {
    TestServer server = Product.POSTGRESQL.server();
    String lo = server.create("DOMAIN", "AS oid");
    String table =
        server.table("id int PRIMARY KEY, oid " + lo, "1, lo_from_bytea(0, 'hello')", "2, 7");
    Engine engine = new Engine(server);

    assertThatThrownBy(() -> engine.read(ReadSpec.table(null, table)))
        .hasMessageContainingAll("row id='1'", "lo_get");
    assertThat(engine.read(ReadSpec.query("SELECT oid FROM " + table + " WHERE id = 2"), "oid"))
        .containsExactly(7L);
    assertThat(
            engine.read(
                ReadSpec.query("SELECT lo_get(oid) AS v FROM " + table + " WHERE id = 1"), "v"))
        .containsExactly(Fields.hex("68656c6c6f"));
  }

  @Test
  void anOidThatIsOnlyANumberCanSplitAReadAndBeItsWatermark() {
    TestServer server = Product.POSTGRESQL.server();
    String table = server.table("oid oid PRIMARY KEY", "1", "2", "3", "4");
    Engine engine = new Engine(server);

    assertThat(engine.readSplits(ReadSpec.table(null, table).numSplits(2).incrementalColumn("oid")))
        .extracting(List::size)
        .containsExactly(2, 2);
    assertThat(engine.mark()).isEqualTo("4");
  }
}
