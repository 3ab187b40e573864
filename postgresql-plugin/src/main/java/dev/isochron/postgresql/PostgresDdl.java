package dev.isochron.postgresql;

import dev.isochron.database.ddl.ColumnChange;
import dev.isochron.database.ddl.ColumnTypes;
import dev.isochron.database.ddl.PartitionMarker;
import dev.isochron.database.ddl.TableProperties;
import dev.isochron.database.definition.DefinitionReader;
import dev.isochron.database.definition.DefinitionSupport;
import dev.isochron.database.definition.DefinitionWriter;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DdlRules;
import dev.isochron.database.dialect.PartitionRules;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.database.table.TableSpec;
import dev.isochron.values.Kind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** How PostgreSQL creates and alters tables. */
final class PostgresDdl extends DdlRules implements DefinitionSupport {
  static final int NAME_BYTES = 63;
  private static final int LONGEST_VARCHAR = 10_485_760;
  private static final Pattern PLAIN_TYPE =
      Pattern.compile("\"?[a-z][a-z0-9 ]*\"?(\\(\\d+(,-?\\d+)?\\))?[a-z ]*(\\[])?");
  private static final TableProperties PROPERTIES =
      new TableProperties()
          .allowing("comment", TableProperties.ANY_TEXT)
          .allowing("tablespace", TableProperties.ANY_TEXT)
          .allowing("fillfactor", "\\d+")
          .allowing("parallel_workers", "\\d+")
          .allowing("autovacuum_enabled", "true|false");

  PostgresDdl(Database database) {
    super(database);
  }

  @Override
  public ColumnTypes types() {
    return new ColumnTypes()
        .integers("smallint", "integer", "bigint")
        .with(Kind.BOOLEAN, "boolean")
        .with(
            Kind.DECIMAL,
            type ->
                type.size() == 0 || type.size() > 1000
                    ? "numeric"
                    : "numeric(" + type.size() + "," + type.scale() + ")")
        .with(Kind.FLOAT, "real")
        .with(Kind.DOUBLE, "double precision")
        .with(Kind.TEXT, length -> "varchar(" + length + ")", LONGEST_VARCHAR, "text")
        .with(Kind.BYTES, "bytea")
        .with(Kind.DATE, "date")
        .with(Kind.TIME, "time(%d)")
        .with(Kind.OFFSET_TIME, "timetz(%d)")
        .with(Kind.WALL_CLOCK, "timestamp(%d)")
        .with(Kind.INSTANT, "timestamptz(%d)")
        .with(Kind.INTERVAL, "interval")
        .with(Kind.UUID, "uuid")
        .with(Kind.JSON, "jsonb");
  }

  /** Only a built-in type is sure to be the same one here. */
  @Override
  public Optional<String> sameType(Column model) throws SQLException {
    boolean isBuiltIn =
        PLAIN_TYPE.matcher(model.declaration()).matches()
            && CatalogQuery.exists(
                database.connection(),
                "SELECT 1 FROM pg_catalog.pg_type WHERE typname::text = ? AND typnamespace = 'pg_catalog'::regnamespace",
                Collections.singletonList(model.typeName()));
    return isBuiltIn ? Optional.of(model.declaration()) : Optional.empty();
  }

  @Override
  public Optional<String> objectionTo(String name) {
    return objectionToMoreBytesThan(NAME_BYTES, name);
  }

  @Override
  public List<String> create(TableSpec table) throws SQLException {
    PROPERTIES.check(table);
    String name = names.quote(table.name());
    List<String> statements = new ArrayList<>();
    statements.add(
        createWith(table, table.columns(), primaryKey(table, ""))
            + PostgresPartitions.clause(table.partitioning(), 0, names)
            + options(table));
    statements.addAll(PostgresPartitions.firstBuckets(table, names));
    if (!table.sortOrder().isEmpty()) {
      statements.add("CREATE INDEX ON " + name + " (" + names.list("", table.sortOrder()) + ")");
    }
    PartitionMarker.commentFor(table)
        .ifPresent(
            comment -> statements.add("COMMENT ON TABLE " + name + " IS " + literal(comment)));
    return statements;
  }

  private String options(TableSpec table) {
    Map<String, String> storage = new LinkedHashMap<>(table.properties());
    storage.remove("comment");
    String tablespace = storage.remove("tablespace");
    StringJoiner parameters = new StringJoiner(", ", " WITH (", ")").setEmptyValue("");
    storage.forEach((parameter, value) -> parameters.add(parameter + " = " + value));
    return parameters + (tablespace == null ? "" : " TABLESPACE " + names.quote(tablespace));
  }

  /**
   * For DDL, which takes no parameters. It reads the same whatever standard_conforming_strings
   * says.
   */
  static String literal(String text) {
    return (text.contains("\\") ? "E'" : "'") + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** A column of a domain would lose the domain's checks with its type. */
  @Override
  public List<String> changeColumn(Table table, ColumnChange change) throws SQLException {
    boolean isPossible =
        change.widensOnly("int[248]|numeric|float4|varchar|date|time(stamp)?(tz)?")
            && !(change.type().isPresent() && isOfDomain(table, change.column()));
    return isPossible ? super.changeColumn(table, change) : Collections.emptyList();
  }

  private boolean isOfDomain(Table table, Column column) throws SQLException {
    return CatalogQuery.list(
            database.connection(),
            "SELECT typtype = 'd' FROM pg_catalog.pg_attribute JOIN pg_catalog.pg_type t ON t.oid = atttypid WHERE attrelid = pg_catalog.to_regclass(?) AND attname::text = ?",
            Arrays.asList(names.quote(table.name()), column.name()),
            row -> row.getBoolean(1))
        .contains(true);
  }

  @Override
  public List<String> together(Table table, List<String> statements) {
    return joined(table, statements);
  }

  /** A statement that waits for a table keeps all its readers waiting too. */
  @Override
  public void lock(TableName table) throws SQLException {
    lock(database, table, SECONDS_TO_WAIT_FOR_A_LOCK);
  }

  /** Keeps out other changes to the table, and neither readers nor writers. */
  static void lock(Database database, TableName table, int seconds) throws SQLException {
    database.execute("SET LOCAL lock_timeout = '" + seconds + "s'");
    database.execute(
        "LOCK TABLE ONLY "
            + database.identifiers().quote(table)
            + " IN SHARE UPDATE EXCLUSIVE MODE");
  }

  @Override
  public Optional<PartitionRules> partitions() {
    return Optional.of(new PostgresPartitions(database));
  }

  @Override
  public DefinitionReader definitionReader() {
    return new PostgresDefinitionReader(database);
  }

  @Override
  public DefinitionWriter definitionWriter(Database source) throws SQLException {
    return new PostgresDefinitionWriter(database, source);
  }
}
