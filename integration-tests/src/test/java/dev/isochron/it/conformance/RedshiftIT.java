package dev.isochron.it.conformance;

import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.STAMP;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.read.ReadSpec;
import dev.isochron.it.engine.Engine;
import dev.isochron.it.servers.Product;
import dev.isochron.it.standins.redshift.RedshiftRelay;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("stand-in")
class RedshiftIT extends OwnScenarios {
  RedshiftIT() {
    super(Product.REDSHIFT);
  }

  @BeforeEach
  void countInserts() {
    if (!server.isReal()) {
      engine =
          new Engine(
                  server
                      .connectionSpec()
                      .url(RedshiftRelay.countingUrl())
                      .through(server.driverClass()))
              .by(route);
    }
  }

  @Test
  void anObjectIsJsonTextAndIsWrittenBackAsAnObject() {
    String object = "{\"a\":[1,\"é\"]}";
    String from = server.table("v SUPER", "JSON_PARSE('" + object + "')");
    String to = server.table("v SUPER");

    Zones.inEach(
        () -> {
          List<StructuredRecord> records = engine.read(ReadSpec.table(null, from));
          assertThat(records.get(0).<String>get("v")).isEqualToIgnoringWhitespace(object);
          engine.write(engine.into(to), records);
        });

    String typeOf = server.isReal() ? "JSON_TYPEOF" : "jsonb_typeof";
    assertThat(server.rows("SELECT " + typeOf + "(v) FROM " + to))
        .hasSize(Zones.ALL.size())
        .containsOnly("object");
  }

  @Test
  void fiftyThousandRowsTakeAFewStatements() {
    Schema three = schema("id", INT, "at", STAMP, "s", STRING);
    List<StructuredRecord> records =
        IntStream.range(0, 50_000)
            .mapToObj(id -> row(three, id, 1541290500000000L + id, "row"))
            .toList();

    Zones.inEach(
        () -> {
          String table = server.table("id INT, \"at\" TIMESTAMP, s VARCHAR(9)");
          int before = RedshiftRelay.inserts();

          engine.write(engine.into(table), records);

          assertThat(server.rows("SELECT COUNT(DISTINCT id), MAX(\"at\") FROM " + table))
              .containsExactly("50000|2018-11-04 00:15:00.049999");
          // 150,000 values, at most 32,767 in a statement. Only the relay counts.
          if (!server.isReal()) {
            assertThat(RedshiftRelay.inserts() - before).isEqualTo(5);
          }
        });
  }

  @Test
  void wideRowsKeepEachStatementBelowItsSizeLimit() {
    needsStandIn();
    String table = server.table("v VARCHAR(65535)");
    int before = RedshiftRelay.inserts();

    // 26 MB, where a statement may have 16.
    engine.write(
        engine.into(table), Collections.nCopies(400, row(schema("v", STRING), "€".repeat(21_845))));

    assertThat(server.count(table)).isEqualTo(400);
    assertThat(RedshiftRelay.inserts() - before).isBetween(2, 20);
  }

  @Test
  void aRefusedRowIsFoundInAFewStatements() {
    needsStandIn();
    String table = server.table("id INT PRIMARY KEY, v SUPER");
    Schema pair = schema("id", INT, "v", STRING);
    List<StructuredRecord> records =
        IntStream.range(0, 10_000).mapToObj(id -> row(pair, id, id == 7777 ? "{" : "{}")).toList();
    int before = RedshiftRelay.inserts();

    assertThatThrownBy(() -> engine.write(engine.into(table), records))
        .hasMessageContainingAll("row id='7777'", "the database refused");

    assertThat(server.count(table)).isZero();
    assertThat(RedshiftRelay.inserts() - before).isLessThan(20);
  }

  @Test
  void aQuotedNameIsFoldedToo() {
    String table = server.table("v INT", "7");

    assertThat(engine.read(ReadSpec.table(null, '"' + table.toUpperCase(Locale.ROOT) + '"'), "v"))
        .containsExactly(7);
  }
}
