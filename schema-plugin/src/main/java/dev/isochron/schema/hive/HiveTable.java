package dev.isochron.schema.hive;

import dev.isochron.database.fault.Shown;
import dev.isochron.database.table.DataType;
import dev.isochron.schema.columns.DeclaredType;
import dev.isochron.schema.definition.Each;
import dev.isochron.schema.definition.Keys;
import dev.isochron.schema.definition.Layout;
import dev.isochron.schema.definition.Place;
import dev.isochron.schema.definition.SchemaSource;
import dev.isochron.schema.definition.Setting;
import dev.isochron.schema.definition.Surroundings;
import dev.isochron.schema.definition.Unions;
import io.cdap.cdap.api.data.schema.Schema;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** The kind hive: a table's columns, with its partition columns last. */
public final class HiveTable implements SchemaSource {
  private static final int DEFAULT_TIMEOUT_MILLIS = 60_000;

  private final String id;
  private final String database;
  private final String table;
  private final List<String> excluded;
  private final int timeoutMillis;
  private final Keys keys;
  @Nullable private final HiveServer server;

  public HiveTable(String id, Keys keys) {
    this.id = id;
    this.keys = keys;
    database = keys.required("schema").name();
    table = keys.required("table").name();
    excluded =
        Each.of(
            keys.optional("excludeColumns").map(Setting::list).orElse(Collections.emptyList()),
            Setting::name);
    timeoutMillis =
        keys.optional("connectionTimeoutMs")
            .map(value -> value.integer(1))
            .orElse(DEFAULT_TIMEOUT_MILLIS);
    // A job that runs inside Spark names no server, and its other definitions are still of use.
    server = keys.optional("jdbcUrl").map(HiveServer::new).orElse(null);
  }

  @Override
  public Layout load(Surroundings surroundings) {
    Map<String, String> columns = describe(surroundings);
    // A column that is excluded may come and go without being drift.
    columns.keySet().removeIf(name -> excluded.stream().anyMatch(name::equalsIgnoreCase));
    if (columns.isEmpty()) {
      throw keys.placeOf("excludeColumns").fault("No column is left.", "Exclude fewer.");
    }
    String record = Layout.recordName(id);
    HiveTypeParser parser = new HiveTypeParser(record);
    List<Schema.Field> fields = new ArrayList<>();
    Map<String, DataType> columnTypes = new HashMap<>();
    columns.forEach(
        (name, written) -> {
          DeclaredType type = keys.placeOf("table").blaming(() -> parser.parse(name, written));
          fields.add(Schema.Field.of(name, Unions.nullable(type.schema())));
          type.columnType().ifPresent(narrow -> columnTypes.put(name, narrow));
        });
    return new Layout(Schema.recordOf(record, fields)).withColumnTypes(columnTypes);
  }

  private Map<String, String> describe(Surroundings surroundings) {
    Place url = keys.placeOf("jdbcUrl");
    if (server == null) {
      throw url.fault(
          "It is missing.", "Add the URL of a HiveServer2, as \"jdbc:hive2://host:10000\".");
    }
    Class<? extends Driver> driver =
        surroundings
            .hiveDriver()
            .orElseThrow(
                () ->
                    url.fault(
                        "There is no jdbc plugin named 'hive'.",
                        "Install Hive's JDBC driver under that name, as 'isochron deploy --drivers hive' does, and deploy the pipeline again."));
    return server
        .describe(driver, database, table, timeoutMillis)
        .orElseThrow(
            () ->
                keys.placeOf("table")
                    .fault(
                        "Hive has no table " + Shown.value(database + "." + table) + ".",
                        "Check schema and table."));
  }
}
