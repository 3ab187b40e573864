package dev.isochron.mysql;

import dev.isochron.database.definition.ColumnDetails;
import dev.isochron.database.definition.DefinitionReader;
import dev.isochron.database.definition.ForeignKey;
import dev.isochron.database.definition.IndexDefinition;
import dev.isochron.database.definition.LeftBehind;
import dev.isochron.database.definition.TableDefinition;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.expression.TextComparison;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** Reads definitions from MySQL and MariaDB. */
final class MysqlDefinitionReader extends DefinitionReader {
  private static final Map<String, String> FUNCTIONS = new HashMap<>();

  static {
    FUNCTIONS.put("length", "octet_length");
    FUNCTIONS.put("lcase", "lower");
    FUNCTIONS.put("ucase", "upper");
    FUNCTIONS.put("ifnull", "coalesce");
    FUNCTIONS.put("concat", "||");
    FUNCTIONS.put("curdate", "current_date");
    FUNCTIONS.put("now", "current_timestamp");
  }

  /** Under these modes, the server quotes names otherwise, or leaves out options. */
  private static final String SHOWS_OTHERWISE =
      ".*(ANSI|_OPTIONS|ORACLE|MSSQL|DB2|POSTGRESQL|MAXDB|MYSQL[34]).*";

  private static final int COMMAND_DENIED = 1142;

  /** By schema: each trigger's table and name. */
  private final Map<String, Map<String, List<String>>> triggers = new HashMap<>();

  @Nullable private String unusualSettings;

  MysqlDefinitionReader(Database database) {
    super(database);
  }

  @Override
  public Map<String, String> functions() {
    return FUNCTIONS;
  }

  @Override
  public String product() throws SQLException {
    return MysqlServer.isMariadb(database.connection()) ? "MariaDB" : "MySQL";
  }

  @Override
  public TableDefinition readColumns(Table table) throws SQLException {
    TableDefinition whole = shown(table);
    TableDefinition definition = new TableDefinition(table).setCollation(whole.collation());
    whole.indexes().stream().filter(IndexDefinition::isPrimary).forEach(definition.indexes()::add);
    definition.columns().forEach(column -> column.setOwnType(typeOf(column)));
    return definition;
  }

  @Override
  public TableDefinition read(Table table) throws SQLException {
    TableDefinition definition = shown(table);
    for (ColumnDetails column : definition.columns()) {
      describeType(definition, column);
      checkDefault(definition, column);
    }
    for (String trigger : triggersOf(table.name())) {
      definition.leave("trigger", trigger, IS_CODE);
    }
    return definition;
  }

  private TableDefinition shown(Table table) throws SQLException {
    TableDefinition definition = new TableDefinition(table);
    try {
      MysqlCreateTable.readInto(definition, showCreate(table.name()));
      if (definition.collation().isEmpty()) {
        // The server does not show the usual collation of a character set.
        definition.setCollation(
            MysqlTables.option(database.connection(), table.name(), "table_collation"));
      }
    } catch (SQLException e) {
      if (e.getErrorCode() != COMMAND_DENIED) {
        throw e;
      }
      definition.leave(
          "definition", table.name().table(), "the user may not run SHOW CREATE TABLE on it");
    }
    return definition;
  }

  private String showCreate(TableName table) throws SQLException {
    if (unusualSettings == null) {
      unusualSettings =
          CatalogQuery.first(
              database.connection(),
              "SELECT @@SESSION.sql_mode, @@SESSION.sql_quote_show_create",
              row ->
                  row.getString(1).matches(SHOWS_OTHERWISE) || !row.getBoolean(2)
                      ? "sql_mode = '"
                          + row.getString(1)
                          + "', sql_quote_show_create = "
                          + (row.getBoolean(2) ? 1 : 0)
                      : "");
    }
    String settings = unusualSettings;
    if (!settings.isEmpty()) {
      database.execute("SET sql_mode = '', sql_quote_show_create = 1");
    }
    try {
      String sql = "SHOW CREATE TABLE " + database.identifiers().quote(table);
      String shown = CatalogQuery.first(database.connection(), sql, row -> row.getString(2));
      return shown.contains("?") ? unconverted(sql) : shown;
    } finally {
      if (!settings.isEmpty()) {
        database.execute("SET " + settings);
      }
    }
  }

  /** MySQL takes the text for utf8mb3, and would send an expression's other characters as '?'. */
  private String unconverted(String sql) throws SQLException {
    database.execute("SET character_set_results = NULL");
    try {
      return CatalogQuery.first(
          database.connection(), sql, row -> new String(row.getBytes(2), StandardCharsets.UTF_8));
    } finally {
      database.execute("SET character_set_results = utf8mb4");
    }
  }

  /**
   * Empty where the server's text may not be the type: it shows a character of four bytes as '?'.
   */
  private static List<SqlToken> typeOf(ColumnDetails definition) {
    Column column = definition.column();
    return mayHideCharacters(column, column.declaration())
        ? Collections.emptyList()
        : SqlToken.splitWithBackslashes(column.declaration());
  }

  private static boolean mayHideCharacters(Column column, String shown) {
    return shown.contains("?") && column.charset().matches("utf8mb4|utf16(le)?|utf32|gb18030");
  }

  /** From 8.4 at the latest, MySQL shows a default in hex if it cannot show its characters. */
  private boolean showsEveryDefault() throws SQLException {
    DatabaseMetaData server = database.connection().getMetaData();
    return !MysqlServer.isMariadb(database.connection())
        && server.getDatabaseMajorVersion() * 100 + server.getDatabaseMinorVersion() >= 804;
  }

  private static void describeType(TableDefinition table, ColumnDetails definition) {
    Column column = definition.column();
    String type = column.typeName();
    String name = column.name();
    definition.setOwnType(typeOf(definition));
    if (type.equals("enum") || type.equals("set")) {
      List<String> members =
          definition.ownType().stream()
              .filter(token -> token.type() == SqlToken.Type.STRING)
              .map(SqlToken::text)
              .collect(Collectors.toList());
      if (members.isEmpty()) {
        table.leave(type, name, "the server does not show its members exactly");
      } else if (type.equals("enum")) {
        definition.setMembers(members);
      } else {
        String list =
            members.stream()
                .map(member -> SqlToken.string(member).sql())
                .collect(Collectors.joining(", "));
        table.demand(name, "string_to_array(%1$s, ',') <@ ARRAY[" + list.replace("%", "%%") + "]");
      }
    } else if (!column.collation().isEmpty()) {
      TextComparison comparison = MysqlCollations.comparisonOf(column.collation());
      definition
          .setPadded(type.equals("char"))
          .setCollation(comparison.isExact() ? "" : column.collation())
          .setComparison(
              new TextComparison(
                  comparison.strength(),
                  comparison.ignoresTrailingSpaces() || type.equals("char")));
    }
    limitOf(column).ifPresent(limit -> table.demand(name, limit));
  }

  /** What the nearest type of another database does not demand. */
  private static Optional<String> limitOf(Column column) {
    String type = column.typeName();
    int bits =
        Arrays.asList("", "tinyint", "smallint", "mediumint", "int", "", "", "", "bigint")
                .indexOf(type.replace(" unsigned", ""))
            * Byte.SIZE;
    if (bits > 0 && type.endsWith(" unsigned")) {
      return Optional.of(
          "%1$s BETWEEN 0 AND " + BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
    }
    if (type.equals("tinyint") || type.equals("mediumint")) {
      return Optional.of("%1$s BETWEEN " + -(1 << (bits - 1)) + " AND " + ((1 << (bits - 1)) - 1));
    }
    if (type.endsWith(" unsigned")) {
      return Optional.of("%1$s >= 0");
    }
    if (type.equals("year")) {
      return Optional.of("%1$s = 0 OR %1$s BETWEEN 1901 AND 2155");
    }
    if (type.matches("(tiny|medium)?(text|blob)")) {
      boolean countsBytes = type.endsWith("blob") || column.charset().startsWith("utf8");
      return Optional.of(
          (countsBytes ? "octet_length" : "char_length") + "(%1$s) <= " + column.length());
    }
    return Optional.empty();
  }

  /** Replaces a default that the server shows otherwise than it stores it. */
  private void checkDefault(TableDefinition table, ColumnDetails definition) throws SQLException {
    Column column = definition.column();
    List<SqlToken> value = definition.defaultValue();
    if (value.size() != 1) {
      return;
    }
    SqlToken shown = value.get(0);
    if (column.typeName().equals("bit")
        && shown.type() == SqlToken.Type.BYTES
        && column.length() > 1) {
      String zeros =
          String.join(
              "",
              Collections.nCopies(
                  Math.max(0, (column.precision() + 7) / Byte.SIZE * 2 - shown.text().length()),
                  "0"));
      definition.setDefaultValue(SqlToken.split("x'" + zeros + shown.text() + "'"));
    }
    boolean isBytes = column.typeName().matches(".*(binary|blob)");
    if (shown.type() == SqlToken.Type.STRING
        && (isBytes
            ? !shown.text().matches("[ -~&&[^?]]*")
            : mayHideCharacters(column, shown.text()))
        && !(showsEveryDefault() && shown.text().matches(isBytes ? "[ -~]*" : "(?s).*"))) {
      Identifiers names = database.identifiers();
      Optional<String> stored =
          CatalogQuery.first(
              database.connection(),
              "SELECT "
                  + (isBytes ? "HEX" : "")
                  + "(DEFAULT(t."
                  + names.quote(column.name())
                  + ")) FROM (SELECT 1) one LEFT JOIN "
                  + names.quote(table.table().name())
                  + " t ON TRUE LIMIT 1",
              row -> Optional.ofNullable(row.getString(1)));
      definition.setDefaultValue(
          stored
              .map(
                  text ->
                      isBytes
                          ? SqlToken.split("x'" + text + "'")
                          : Collections.singletonList(SqlToken.string(text)))
              .orElse(Collections.emptyList()));
      if (!stored.isPresent()) {
        table.leave("default", column.name(), "the server does not show it exactly");
      }
    }
  }

  private List<String> triggersOf(TableName table) throws SQLException {
    String schema = String.valueOf(table.schema());
    Map<String, List<String>> byTable = triggers.get(schema);
    if (byTable == null) {
      Map<String, List<String>> found = new HashMap<>();
      CatalogQuery.list(
          database.connection(),
          "SELECT event_object_table, trigger_name FROM information_schema.triggers WHERE event_object_schema = ? ORDER BY 2",
          Collections.singletonList(schema),
          row ->
              found
                  .computeIfAbsent(row.getString(1), name -> new ArrayList<>())
                  .add(row.getString(2)));
      triggers.put(schema, found);
      byTable = found;
    }
    return byTable.getOrDefault(table.table(), Collections.emptyList());
  }

  @Override
  public List<ForeignKey> foreignKeysFrom(TableName table) throws SQLException {
    TableDefinition definition =
        new TableDefinition(
            new Table(table, Collections.emptyList(), Collections.emptyList(), true));
    MysqlCreateTable.readInto(definition, showCreate(table));
    return definition.foreignKeys();
  }

  /** One query finds the tables that refer to any of these. */
  @Override
  public List<ForeignKey> foreignKeysTo(Collection<TableName> tables) throws SQLException {
    Set<TableName> parents = new HashSet<>(tables);
    List<TableName> children =
        CatalogQuery.listPresent(
            database.connection(),
            "SELECT table_schema, table_name, referenced_table_schema, referenced_table_name FROM information_schema.key_column_usage WHERE referenced_table_name IS NOT NULL",
            Collections.emptyList(),
            row ->
                parents.contains(TableName.of(row.getString(3), row.getString(4)))
                    ? Optional.of(TableName.of(row.getString(1), row.getString(2)))
                    : Optional.empty());
    List<ForeignKey> keys = new ArrayList<>();
    for (TableName child : new LinkedHashSet<>(children)) {
      foreignKeysFrom(child).stream()
          .filter(key -> parents.contains(key.referencedTable()))
          .forEach(keys::add);
    }
    return keys;
  }

  @Override
  public List<LeftBehind> unseen() {
    return Collections.emptyList();
  }

  @Override
  public List<LeftBehind> otherObjects(String schema) throws SQLException {
    List<LeftBehind> all = new ArrayList<>();
    all.addAll(
        objectsOf(
            schema,
            "SELECT routine_type, routine_name FROM information_schema.routines WHERE routine_schema = ? ORDER BY 1, 2"));
    all.addAll(
        objectsOf(
            schema,
            "SELECT 'event', event_name FROM information_schema.events WHERE event_schema = ? ORDER BY 2"));
    all.addAll(
        objectsOf(
            schema,
            "SELECT 'sequence', table_name FROM information_schema.tables WHERE table_schema = ? AND table_type = 'SEQUENCE' ORDER BY 2"));
    return all;
  }
}
