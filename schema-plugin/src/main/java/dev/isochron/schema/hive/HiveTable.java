package dev.isochron.schema.hive;

import dev.isochron.fault.MessageText;
import dev.isochron.schema.columns.DeclaredType;
import dev.isochron.schema.definition.DefinitionObject;
import dev.isochron.schema.definition.DefinitionValue;
import dev.isochron.schema.definition.KeyPath;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.SchemaEnvironment;
import dev.isochron.schema.definition.SchemaSource;
import dev.isochron.schema.definition.Unions;
import dev.isochron.values.DataType;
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
  private final DefinitionObject object;
  @Nullable private final HiveServer server;

  public HiveTable(String id, DefinitionObject object) {
    this.id = id;
    this.object = object;
    database = object.required("schema").name();
    table = object.required("table").name();
    List<DefinitionValue> names =
        object
            .optional("excludeColumns")
            .map(DefinitionValue::list)
            .orElse(Collections.emptyList());
    excluded = DefinitionValue.readAll(names, DefinitionValue::name);
    timeoutMillis =
        object
            .optional("connectionTimeoutMs")
            .map(value -> value.integer(1))
            .orElse(DEFAULT_TIMEOUT_MILLIS);
    // Optional: a Spark job's Hive definitions have no URL, and its others must still be usable.
    server = object.optional("jdbcUrl").map(HiveServer::new).orElse(null);
  }

  @Override
  public ResolvedSchema load(SchemaEnvironment environment) {
    Map<String, String> columns = describe(environment);
    // A column that is excluded may come and go without being drift.
    columns.keySet().removeIf(name -> excluded.stream().anyMatch(name::equalsIgnoreCase));
    if (columns.isEmpty()) {
      throw object.locationOf("excludeColumns").fault("No column is left.", "Exclude fewer.");
    }
    String record = ResolvedSchema.recordName(id);
    HiveTypeParser parser = new HiveTypeParser(record);
    List<Schema.Field> fields = new ArrayList<>();
    Map<String, DataType> columnTypes = new HashMap<>();
    columns.forEach(
        (name, written) -> {
          DeclaredType type =
              object.locationOf("table").locatingErrorsIn(() -> parser.parse(name, written));
          fields.add(Schema.Field.of(name, Unions.nullable(type.schema())));
          type.columnType().ifPresent(narrow -> columnTypes.put(name, narrow));
        });
    return new ResolvedSchema(Schema.recordOf(record, fields)).withColumnTypes(columnTypes);
  }

  private Map<String, String> describe(SchemaEnvironment environment) {
    KeyPath url = object.locationOf("jdbcUrl");
    if (server == null) {
      throw url.fault(
          "It is missing.", "Add the URL of a HiveServer2, as \"jdbc:hive2://host:10000\".");
    }
    Class<? extends Driver> driver =
        environment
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
                object
                    .locationOf("table")
                    .fault(
                        "Hive has no table " + MessageText.value(database + "." + table) + ".",
                        "Check schema and table."));
  }
}
