package dev.isochron.mysql;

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
import dev.isochron.database.table.ColumnSpec;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.database.table.TableSpec;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Pattern;

/** How MySQL creates and alters tables. */
final class MysqlDdl extends DdlRules implements DefinitionSupport {
  static final int KEY_BYTES = 3072;
  private static final int ROW_BYTES = 65_535;
  private static final int BYTES_PER_CHARACTER = 4;

  /** With its length and its NULL flag, no column of another type takes more of a row. */
  private static final int MOST_OTHER_BYTES = 32;

  private static final TableProperties PROPERTIES =
      new TableProperties()
          .allowing("engine", TableProperties.WORD)
          .allowing("row_format", TableProperties.WORD)
          .allowing("collation", "utf8mb4_\\w+")
          .allowing("comment", TableProperties.ANY_TEXT);

  /** Those that both servers have, and that have no character set. */
  private static final Pattern REPEATABLE =
      Pattern.compile(
          "((tiny|small|medium|big)?int|decimal|float|double|bit|date|datetime|timestamp|time|year|(var)?binary|(tiny|medium|long)?blob"
              + "|geometry|(multi)?(point|linestring|polygon)|geometrycollection)(\\(\\d+(,\\d+)?\\))?( unsigned)?( zerofill)?");

  MysqlDdl(Database database) {
    super(database);
  }

  /** There is no type for an instant: a TIMESTAMP ends in 2038. */
  @Override
  public ColumnTypes types() throws SQLException {
    return new ColumnTypes()
        .integers("SMALLINT", "INT", "BIGINT")
        .with(Kind.BOOLEAN, "BIT(1)")
        .decimals(type -> type.size() <= 65 && type.scale() <= 30, DataType.decimal(65, 30))
        .with(Kind.FLOAT, "FLOAT")
        .with(Kind.DOUBLE, "DOUBLE")
        .with(
            Kind.TEXT,
            length -> "VARCHAR(" + length + ")",
            ROW_BYTES / BYTES_PER_CHARACTER,
            "LONGTEXT")
        .with(Kind.BYTES, length -> "VARBINARY(" + length + ")", ROW_BYTES, "LONGBLOB")
        .with(Kind.TIME, "TIME(%d)")
        .with(Kind.WALL_CLOCK, "DATETIME(%d)")
        .with(Kind.JSON, "JSON")
        .keys(KEY_BYTES, " COLLATE " + MysqlServer.exactCollation(database.connection()));
  }

  @Override
  public Optional<String> sameType(Column model) {
    return Optional.of(model.declaration()).filter(type -> REPEATABLE.matcher(type).matches());
  }

  @Override
  protected String nullable() {
    return " NULL";
  }

  @Override
  public List<String> create(TableSpec table) throws SQLException {
    PROPERTIES.check(table);
    Map<String, String> properties = table.properties();
    List<ColumnSpec> columns = inOneRow(table);
    columns.replaceAll(column -> MysqlPartitions.fitted(table, column));
    StringBuilder sql =
        new StringBuilder(
            createWith(table, columns, primaryKey(table, "") + index(table, columns)));
    sql.append(" ENGINE = ")
        .append(names.quote(properties.getOrDefault("engine", "InnoDB")))
        .append(" CHARACTER SET utf8mb4");
    if (properties.containsKey("collation")) {
      sql.append(" COLLATE ").append(properties.get("collation"));
    }
    if (properties.containsKey("row_format")) {
      sql.append(" ROW_FORMAT = ").append(properties.get("row_format"));
    }
    if (!table.partitioning().isEmpty() && sharesATablespace()) {
      sql.append(" TABLESPACE = innodb_file_per_table");
    }
    Optional<String> comment = PartitionMarker.commentFor(table);
    if (comment.isPresent()) {
      sql.append(" COMMENT = ").append(MysqlServer.literal(database.connection(), comment.get()));
    }
    return Collections.singletonList(sql + MysqlPartitions.clauseFor(table, names));
  }

  /** MySQL would then create a partitioned table that it refuses to rebuild. */
  boolean sharesATablespace() throws SQLException {
    return !MysqlServer.isMariadb(database.connection())
        && CatalogQuery.first(
                database.connection(), "SELECT @@innodb_file_per_table", row -> row.getInt(1))
            == 0;
  }

  /** The longest columns lose their limits, and so move out of the row, until it fits. */
  static List<ColumnSpec> inOneRow(TableSpec table) {
    List<ColumnSpec> columns = new ArrayList<>(table.columns());
    while (columns.stream().mapToLong(MysqlDdl::bytesInRow).sum() > ROW_BYTES) {
      Optional<ColumnSpec> longest =
          columns.stream()
              .filter(
                  column ->
                      bytesInRow(column) > MOST_OTHER_BYTES && !table.isIndexed(column.name()))
              .max(Comparator.comparingLong(MysqlDdl::bytesInRow));
      if (!longest.isPresent()) {
        break;
      }
      ColumnSpec column = longest.get();
      columns.set(
          columns.indexOf(column), column.typed(DataType.of(column.type().kind())).declared(null));
    }
    return columns;
  }

  private static long bytesInRow(ColumnSpec column) {
    DataType type = column.type();
    if (!type.kind().hasLength() || type.size() == 0) {
      return MOST_OTHER_BYTES;
    }
    return 3 + (long) type.size() * (type.kind() == Kind.TEXT ? BYTES_PER_CHARACTER : 1);
  }

  /** Long text is indexed by its start, so that a sort order limits no value. */
  private String index(TableSpec table, List<ColumnSpec> columns) {
    StringJoiner parts = new StringJoiner(", ", ", INDEX (", ")").setEmptyValue("");
    for (String name : table.sortOrder()) {
      int share = KEY_BYTES / BYTES_PER_CHARACTER / table.sortOrder().size();
      DataType type = columns.get(table.columns().indexOf(table.column(name))).type();
      boolean isLong = type.kind().hasLength() && (type.size() == 0 || type.size() > share);
      parts.add(names.quote(name) + (isLong ? "(" + share + ")" : ""));
    }
    return parts.toString();
  }

  @Override
  public String addColumn(Table table, ColumnSpec column) throws SQLException {
    boolean needsCharset =
        column.type().kind() == Kind.TEXT
            && !MysqlTables.option(database.connection(), table.name(), "table_collation")
                .startsWith("utf8mb4");
    return super.addColumn(
        table,
        needsCharset
            ? column.declared(types().spell(column.type(), false) + " CHARACTER SET utf8mb4")
            : column);
  }

  @Override
  public List<String> changeColumn(Table table, ColumnChange change) throws SQLException {
    Column column = change.column();
    boolean rounds =
        column.typeName().matches("(float|double).*") && column.declaration().contains(",");
    if (!change.widensOnly(
            "((tiny|small|medium|big)?int|decimal|float)( unsigned)?|date|datetime|timestamp|time|varchar|varbinary")
        || (rounds && change.type().isPresent())) {
      return Collections.emptyList();
    }
    String type = column.declaration();
    if (change.type().isPresent()) {
      DataType wider = change.type().get();
      type =
          wider.kind() == Kind.INSTANT
              ? "TIMESTAMP(" + wider.size() + ")"
              : types().spell(wider, false);
    }
    return MysqlDefinition.restated(database, table.name(), change, type)
        .map(
            definition ->
                Collections.singletonList(
                    alter(table)
                        + "MODIFY COLUMN "
                        + names.quote(column.name())
                        + " "
                        + definition))
        .orElse(Collections.emptyList());
  }

  @Override
  public List<String> together(Table table, List<String> statements) {
    return joined(table, statements);
  }

  /**
   * A statement that waits for a table keeps all its readers waiting too, by default for a year.
   */
  @Override
  public void lock(TableName table) throws SQLException {
    database.execute("SET SESSION lock_wait_timeout = " + SECONDS_TO_WAIT_FOR_A_LOCK);
    String sql = "SELECT GET_LOCK('" + lockName(table) + "', " + SECONDS_TO_WAIT_FOR_A_LOCK + ")";
    if (CatalogQuery.first(database.connection(), sql, row -> row.getInt(1)) != 1) {
      throw new SQLException("another run is changing the table");
    }
  }

  @Override
  public void unlock(TableName table) throws SQLException {
    database.list("SELECT RELEASE_LOCK('" + lockName(table) + "')", row -> row.getInt(1));
  }

  private static String lockName(TableName table) {
    return "isochron_"
        + UUID.nameUUIDFromBytes(
            table.toString().toLowerCase(Locale.ROOT).getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public Optional<PartitionRules> partitions() {
    return Optional.of(new MysqlPartitions(database));
  }

  @Override
  public DefinitionReader definitionReader() {
    return new MysqlDefinitionReader(database);
  }

  @Override
  public DefinitionWriter definitionWriter(Database source) throws SQLException {
    return new MysqlDefinitionWriter(database, source);
  }
}
