package dev.isochron.it.conformance;

import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.database.read.ReadSpec;
import dev.isochron.it.engine.Engine;
import dev.isochron.it.servers.Product;
import dev.isochron.it.standins.RecordingDriver;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Only pins the text of generated SQL. No stand-in checks a vendor's grammar, so a pass shows that
 * the text is unchanged, not that a server accepts it. Check any change against the vendor's
 * reference.
 */
class GeneratedSqlIT extends Scenarios {
  /** A table's columns, the insert of two rows, and the read of a split. T is the table. */
  private record Expected(String columns, String insert, String select) {}

  // spotless:off
  private static final Map<Product, Expected> EXPECTED = Map.of(
      Product.MSSQL, new Expected("k DATETIME, x XML",
          "INSERT INTO [dbo].[T] ([k], [x]) VALUES (CAST(? AS datetime), CONVERT(xml, ?, 1))",
          "SELECT [k], [x] FROM [dbo].[T] WHERE (([k]) >= CAST(? AS datetime))"),
      Product.ORACLE, new Expected("x XMLTYPE, k DATE",
          "INSERT INTO \"S\".\"T\" (\"K\", \"X\") VALUES (?, XMLPARSE(DOCUMENT ?))",
          "SELECT XMLSERIALIZE(CONTENT \"X\" AS CLOB NO INDENT) AS \"X\", \"K\" FROM (SELECT \"X\", \"K\" FROM \"S\".\"T\" WHERE ((\"K\") >= ?)\n) isochron_typed"),
      Product.REDSHIFT, new Expected("k DECIMAL(18,2), x SUPER",
          "INSERT INTO \"S\".\"T\" (\"k\", \"x\") VALUES (?::numeric(38,2), JSON_PARSE(?)), (?::numeric(38,2), JSON_PARSE(?))",
          "SELECT \"k\", \"x\" FROM \"S\".\"T\" WHERE ((\"k\") >= ?::numeric(38,2))"),
      Product.BIGQUERY, new Expected("k DATETIME, x JSON",
          "INSERT INTO `T` (`k`, `x`) VALUES (CAST(? AS DATETIME), PARSE_JSON(?)), (CAST(? AS DATETIME), PARSE_JSON(?))",
          "SELECT FORMAT_DATETIME('%E4Y-%m-%dT%H:%M:%E6S', `k`) AS `k`, `x` FROM (SELECT `k`, `x` FROM `T` WHERE ((`k`) >= CAST(? AS DATETIME))\n) isochron_typed"),
      Product.SPANNER, new Expected("k TIMESTAMP, x JSON",
          "INSERT INTO `T` (`k`, `x`) VALUES (?, PARSE_JSON(?))",
          "SELECT `k`, `x` FROM `T` WHERE ((`k`) >= ?)"));
  // spotless:on

  @Test
  void anInsertAndASplitKeepTheirSpelling() throws ReflectiveOperationException {
    assumeTrue(EXPECTED.containsKey(product), "its own server checks its SQL");
    needsStandIn();
    Expected expected = EXPECTED.get(product);
    String table = server.table(expected.columns());
    List<String> prepared = RecordingDriver.around(server.driverClass());
    Engine recorded =
        new Engine(server.connectionSpec().through(RecordingDriver.class.getName())).by(route());
    Schema text = schema("k", STRING, "x", STRING);
    List<String> keys =
        product == Product.REDSHIFT ? List.of("1", "9") : List.of("2020-01-01", "2020-01-09");

    recorded.write(recorded.into(table), keys.stream().map(key -> row(text, key, null)).toList());
    assertThat(
            recorded.readSplits(
                ReadSpec.table(null, table)
                    .splitBy("k")
                    .consistency(ReadSpec.Consistency.NEVER)
                    .numSplits(2)))
        .hasSize(2);

    assertThat(prepared)
        .map(
            sql ->
                sql.replaceAll("(?i)" + table, "T").replace('"' + server.schema() + '"', "\"S\""))
        .contains(expected.insert(), expected.select());
  }
}
