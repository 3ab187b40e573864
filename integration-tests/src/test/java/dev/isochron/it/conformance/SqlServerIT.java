package dev.isochron.it.conformance;

import static dev.isochron.it.engine.Fields.BYTES;
import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.hex;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.write.plan.BulkLoad;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.it.engine.Engine;
import dev.isochron.it.servers.Product;
import dev.isochron.it.standins.tds.TdsResponder;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("stand-in")
class SqlServerIT extends OwnScenarios {
  SqlServerIT() {
    super(Product.MSSQL);
  }

  private List<List<Object>> idsBySplit(String table, int splits) {
    ReadSpec spec =
        ReadSpec.query("SELECT t.id FROM " + table + " t WHERE $CONDITIONS")
            .boundingQuery("SELECT MIN(k), MAX(k) FROM " + table)
            .splitBy("[t].[k]")
            .consistency(ReadSpec.Consistency.NEVER)
            .numSplits(splits);
    return engine.readSplits(spec).stream()
        .map(rows -> rows.stream().map(row -> row.record().get("id")).toList())
        .toList();
  }

  @Test
  void splitBoundsKeepSevenDigits() {
    String end = "'9999-12-31T23:59:59.999999";
    String table =
        server.table(
            "id INT, k DATETIME2(7)", "1, " + end + "7'", "2, " + end + "8'", "3, " + end + "9'");

    Zones.inEach(
        () -> assertThat(idsBySplit(table, 3)).containsExactly(List.of(1), List.of(2), List.of(3)));
  }

  @Test
  void aWatermarkKeepsSevenDigits() {
    String end = "9999-12-31T23:59:59.999999";
    String table = server.table("id INT, k DATETIME2(7)", "1, '" + end + "7'", "2, '" + end + "8'");
    ValueRules rules = ValueRules.DEFAULT.with(ValueRules.OnPrecisionLoss.MICROS);
    ReadSpec spec = ReadSpec.table(null, table).rules(rules).incrementalColumn("k");

    Zones.inEach(
        () -> {
          assertThat(
                  engine.read(
                      ReadSpec.table(null, table)
                          .rules(rules)
                          .incrementalColumn("k")
                          .incrementalAfter(end + "7"),
                      "id"))
              .containsExactly(2);
          assertThat(engine.mark()).isEqualTo(end + "8");
          assertThat(engine.readOn(spec)).containsExactly(List.of());
        });
  }

  @Test
  void aRefusalThatEndsTheTransactionIsNeverTakenForOneReject() {
    String table = server.table("v VARCHAR(9), CHECK (CAST(v AS INT) > 0)");
    Schema text = schema("v", STRING);
    LoadSpec spec =
        LoadSpec.into(null, table)
            .mode(LoadSpec.Mode.DIRECT)
            .rejectTable(server.nameToDrop())
            .with(plan -> plan.batchSize(1));

    assertThatThrownBy(
            () -> engine.run(spec, List.of(row(text, "1"), row(text, "x"), row(text, "2"))))
        .hasMessageContaining("Writing to table");
    assertThat(server.count(table)).isZero();
  }

  @Test
  void keysWithAnOffsetAreDividedAsInstants() {
    String table =
        server.table(
            "id INT, k DATETIMEOFFSET",
            "1, '2023-07-01 12:00:00 +05:45'",
            "2, '2023-07-01 08:00:00 -03:00'");

    Zones.inEach(() -> assertThat(idsBySplit(table, 2)).containsExactly(List.of(1), List.of(2)));
  }

  @Test
  void aBoundThatTheDriverCannotReadStopsTheRun() {
    String table = server.table("id INT, k DATETIMEOFFSET", "1, '1582-10-10 00:00:00 +00:00'");

    assertThatThrownBy(() -> idsBySplit(table, 2))
        .hasMessageContainingAll("A bound", "October 1582");
  }

  @Test
  void rowversionIsEightBytesAndTheSinkLeavesItOut() {
    String from = server.table("id INT, v ROWVERSION", "1, DEFAULT");
    String to = server.table("id INT, v ROWVERSION");

    Zones.inEach(
        () -> {
          List<StructuredRecord> records = engine.read(ReadSpec.table(null, from));
          engine.write(engine.into(to), records);

          byte[] version = records.get(0).get("v");
          assertThat(version).hasSize(8);
          assertThat(server.count(from + " WHERE v = 0x" + HexFormat.of().formatHex(version)))
              .isEqualTo(1);
        });

    assertThat(server.count(to + " WHERE id = 1")).isEqualTo(Zones.ALL.size());
  }

  @Test
  void identityInsertEndsWithTheRowsThatNeedIt() {
    needsStandIn();
    String table = server.table("id INT IDENTITY, v INT");

    new Engine(
            server
                .connectionSpec()
                .property("workstationID", "identities")
                .through(server.driverClass()))
        .write(
            engine.into(table).bulkLoad(BulkLoad.FALSE),
            List.of(row(schema("id", INT, "v", INT), 40, 1), row(schema("v", INT), 2)));

    assertThat(TdsResponder.lastFrom("identities").settings())
        .filteredOn(sql -> sql.contains("IDENTITY_INSERT"))
        .containsExactly(
            "SET IDENTITY_INSERT [dbo].[" + table + "] ON",
            "SET IDENTITY_INSERT [dbo].[" + table + "] OFF");
  }

  @Test
  void aColumnWhoseAliasTypeTheLoginCannotSeeIsStillRead() {
    needsStandIn();
    String table = server.table("id INT, aliased NVARCHAR(9)", "1, N'kept'");

    assertThat(engine.read(ReadSpec.table(null, table), "aliased")).containsExactly("kept");
  }

  @Test
  void anEndThatAnUnpaddedColumnWouldTrimIsRefused() {
    needsStandIn();
    WritePlan plan = engine.into(server.table("unpadded_s VARCHAR(9), unpadded_b VARBINARY(9)"));
    Schema both = schema("unpadded_s", STRING, "unpadded_b", BYTES);

    engine.write(plan, List.of(row(both, " a", hex("0001"))));

    assertThatThrownBy(() -> engine.write(plan, List.of(row(both, "a ", null))))
        .hasMessageContainingAll("'a '", "ANSI_PADDING");
    assertThatThrownBy(() -> engine.write(plan, List.of(row(both, null, hex("0100")))))
        .hasMessageContainingAll("'0100'", "ANSI_PADDING");
  }

  @Test
  void aVarcharBoundOutsideAsciiStopsTheRun() {
    String table = server.table("id INT, k VARCHAR(9)", "1, 'a'", "2, N'é'");
    ReadSpec spec =
        ReadSpec.table(null, table)
            .splitBy("k")
            .consistency(ReadSpec.Consistency.NEVER)
            .boundingQuery("SELECT k, k FROM " + table + " WHERE id = 2");

    assertThatThrownBy(() -> engine.read(spec))
        .hasMessageContainingAll("rows could be missed", "nvarchar");
  }

  @Test
  void aSynonymLeadsToItsTable() {
    String table = server.table("v INT", "7");
    String synonym = server.newName();
    if (server.isReal()) {
      synonym = server.create("SYNONYM", "FOR dbo." + table);
    } else {
      server.execute(
          "INSERT INTO sys.synonyms VALUES (-1, '%s', '[dbo].[%s]')".formatted(synonym, table));
    }

    assertThat(engine.read(ReadSpec.table(null, synonym), "v")).containsExactly(7);
  }

  @Test
  void settingsThatChangeValuesAreOverruledInAnyCase() {
    String table = server.table("v NVARCHAR(1)");
    Engine careless =
        new Engine(
                server
                    .connectionSpec()
                    .property("SENDSTRINGPARAMETERSASUNICODE", "false")
                    .through(server.driverClass()))
            .by(route);
    careless.write(careless.into(table), List.of(row(schema("v", STRING), "ж")));

    assertThat(server.rows("SELECT v FROM " + table)).containsExactly("ж");
  }

  @Test
  void aBulkCopyChecksConstraintsFiresTriggersAndKeepsNulls() {
    needsStandIn();
    String table = server.table("v INT");

    new Engine(
            server.connectionSpec().property("workstationID", "bulk").through(server.driverClass()))
        .write(engine.into(table).bulkLoad(BulkLoad.TRUE), List.of(row(schema("v", INT), 1)));

    assertThat(TdsResponder.lastFrom("bulk").settings())
        .filteredOn(sql -> sql.startsWith("INSERT BULK"))
        .singleElement()
        .asString()
        .contains("CHECK_CONSTRAINTS", "FIRE_TRIGGERS", "KEEP_NULLS");
  }
}
