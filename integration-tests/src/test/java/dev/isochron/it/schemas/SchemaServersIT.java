package dev.isochron.it.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.it.servers.ClosedPort;
import dev.isochron.it.servers.Hive;
import dev.isochron.it.servers.SchemaRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Definitions on real Hive and a real registry. */
@Tag("slow")
class SchemaServersIT {
  @TempDir private Path folder;

  private SchemaCli hive(String url, String keys) throws IOException {
    return SchemaCli.in(
        folder, "schemas: [{id: t, kind: hive, jdbcUrl: \"" + url + "\", " + keys + "}]");
  }

  private SchemaCli registry(String keys) throws Exception {
    // The first server is down.
    return SchemaCli.in(
        folder,
        ClosedPort.fillIn(
                "schemas: [{id: t, kind: registry, baseUrls: [\"http://127.0.0.1:CLOSED\", \"")
            + SchemaRegistry.get().url()
            + "\"], "
            + keys
            + "}]");
  }

  @Test
  void hiveGivesEveryTypeWithItsPartitionsLast() throws Exception {
    Hive.get().execute("CREATE DATABASE shop");
    Hive.get()
        .execute(
            """
            CREATE TABLE shop.`all` (
              a TINYINT COMMENT 'two\\nlines', b SMALLINT, c INT, d BIGINT, e FLOAT, f DOUBLE, g DECIMAL(38,9), h DECIMAL,
              i STRING, j VARCHAR(4), k CHAR(2), l BINARY, m BOOLEAN, n DATE, o TIMESTAMP, p TIMESTAMP WITH LOCAL TIME ZONE,
              q STRUCT<x:DECIMAL(3,1),y:ARRAY<MAP<STRING,TIMESTAMP>>>, r UNIONTYPE<INT,STRING>,
              s ARRAY<STRUCT<z:INT>>, `# odd name` INT, secret STRING)
            PARTITIONED BY (region STRING, loaded DATE)
            """);

    assertThat(
            hive(Hive.get().url(), "schema: shop, table: all, excludeColumns: [SECRET, loaded]")
                .show("t"))
        .containsExactly(
            "t (hive)",
            "Field Type Nullable",
            "a int yes",
            "b int yes",
            "c int yes",
            "d long yes",
            "e float yes",
            "f double yes",
            "g decimal(38,9) yes",
            "h decimal(10,0) yes",
            "i string yes",
            "j string yes",
            "k string yes",
            "l bytes yes",
            "m boolean yes",
            "n date yes",
            "o timestamp yes",
            "p timestamp yes",
            "q record yes",
            "q.x decimal(3,1) yes",
            "q.y array<map<string,timestamp>> yes",
            "r union<int,string> yes",
            "s array<record> yes",
            "s.z int yes",
            "# odd name int yes",
            "region string yes");
  }

  @Test
  void hiveFailsClearlyAndKeepsItsPassword() throws Exception {
    String url = Hive.get().url();
    Hive.get().execute("CREATE TABLE kept (id INT)");

    assertThat(hive(url, "schema: default, table: absent").failureOf("t"))
        .contains("Schema 't', key 'table', line 1: Hive has no table 'default.absent'.");
    assertThat(hive(url, "schema: absent, table: kept").failureOf("t")).contains("absent");
    assertThat(hive(url, "schema: default, table: \"kept` `id\"").failureOf("t"))
        .contains("kept` `id");
    assertThat(
            hive(
                    ClosedPort.fillIn(
                        "jdbc:hive2://127.0.0.1:CLOSED/;password=hunter2;trustStorePassword=hunter3"),
                    "schema: a, table: b")
                .failureOf("t"))
        .contains("key 'jdbcUrl'", "Connection refused")
        .doesNotContain("hunter");
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(
              hive(
                      "jdbc:hive2://127.0.0.1:" + silent.getLocalPort(),
                      "schema: a, table: b, connectionTimeoutMs: 1500")
                  .failureOf("t"))
          .contains("Hive did not answer in 1500 ms");
    }
  }

  private static String record(String name, String fields) {
    return "{'type':'record','name':'%s','fields':[%s]}".formatted(name, fields).replace('\'', '"');
  }

  @Test
  void aRegistryGivesVersionsIdsAndReferences() throws Exception {
    SchemaRegistry registry = SchemaRegistry.get();
    registry.register("geo.Point", "AVRO", record("geo.Point", "{'name':'x','type':'double'}"));
    registry.register(
        "geo.Address",
        "AVRO",
        record("geo.Address", "{'name':'at','type':'geo.Point'}"),
        "geo.Point");
    int first =
        registry.register(
            "team a/trips", "AVRO", record("Trip", "{'name':'id','type':'int','default':0}"));
    registry.register(
        "team a/trips",
        "AVRO",
        record(
            "Trip",
            "{'name':'to','type':'geo.Address'},{'name':'via','type':['null','geo.Point']}"),
        "geo.Address",
        "geo.Point");
    String subject = "schemaSubject: \"team a/trips\"";

    assertThat(registry(subject).show("t"))
        .endsWith(
            "Field Type Nullable",
            "to record no",
            "to.at record no",
            "to.at.x double no",
            "via record yes",
            "via.x double no");
    assertThat(registry(subject + ", version: 1").show("t"))
        .endsWith("Field Type Nullable", "id int no");
    assertThat(registry("schemaId: " + first).show("t"))
        .endsWith("Field Type Nullable", "id int no");
    assertThat(registry(subject + ", version: 9").failureOf("t"))
        .contains(
            "key 'schemaSubject'",
            "did not give version 9 of the subject 'team a/trips'",
            "answered 404");
  }

  @Test
  void aRegistrysOtherFormatsAreNamed() throws Exception {
    SchemaRegistry.get()
        .register("pings", "PROTOBUF", "syntax = \"proto3\"; message Ping { int32 n = 1; }");

    assertThat(registry("schemaSubject: pings").failureOf("t"))
        .contains("as 'PROTOBUF'", "use the kind protobuf");
  }
}
