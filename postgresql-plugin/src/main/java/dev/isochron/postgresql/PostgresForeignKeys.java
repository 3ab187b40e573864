package dev.isochron.postgresql;

import dev.isochron.database.definition.ForeignKey;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.expression.TokenCursor;
import dev.isochron.database.table.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads foreign keys from pg_constraint. One that joins partitioned tables is given once. */
final class PostgresForeignKeys {
  private static final String KEYS =
      "SELECT conname, n.nspname, c.relname, pn.nspname AS parent_schema, p.relname AS parent, confdeltype, confupdtype, confmatchtype,"
          + " condeferrable, condeferred, convalidated, pg_catalog.pg_get_constraintdef(k.oid) AS definition, "
          + namesOf("conkey", "conrelid")
          + " AS columns, "
          + namesOf("confkey", "confrelid")
          + " AS referenced"
          + " FROM pg_catalog.pg_constraint k JOIN pg_catalog.pg_class c ON c.oid = conrelid JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace"
          + " JOIN pg_catalog.pg_class p ON p.oid = confrelid JOIN pg_catalog.pg_namespace pn ON pn.oid = p.relnamespace"
          + " WHERE contype = 'f' AND conparentid = 0 AND ";

  private PostgresForeignKeys() {}

  private static String namesOf(String numbers, String table) {
    return "ARRAY(SELECT attname::text FROM unnest("
        + numbers
        + ") WITH ORDINALITY u (number, place) JOIN pg_catalog.pg_attribute ON attrelid = "
        + table
        + " AND attnum = number ORDER BY place)";
  }

  static List<ForeignKey> from(Database database, TableName table) throws SQLException {
    return PostgresCatalog.about(
        database,
        table,
        KEYS + "conrelid = pg_catalog.to_regclass(?) ORDER BY 1",
        PostgresForeignKeys::key);
  }

  /** No index has confrelid, so one scan serves all the tables. */
  static List<ForeignKey> to(Database database, Collection<TableName> tables) throws SQLException {
    Set<TableName> parents = new HashSet<>(tables);
    List<ForeignKey> keys = database.list(KEYS + "true ORDER BY 2, 3, 1", PostgresForeignKeys::key);
    keys.removeIf(key -> !parents.contains(key.referencedTable()));
    return keys;
  }

  private static ForeignKey key(ResultSet row) throws SQLException {
    // Only the definition has the columns of SET NULL on every version.
    TokenCursor definition = new TokenCursor(PostgresCatalog.tokens(row, "definition"));
    definition.until("DELETE");
    boolean sets =
        definition.accept("DELETE", "SET", "NULL") || definition.accept("DELETE", "SET", "DEFAULT");
    List<String> set =
        definition.bracketed().stream()
            .filter(token -> sets && token.isIdentifier())
            .map(SqlToken::text)
            .collect(Collectors.toList());
    return new ForeignKey(
            row.getString("conname"),
            TableName.of(row.getString("nspname"), row.getString("relname")),
            PostgresCatalog.strings(row, "columns"),
            TableName.of(row.getString("parent_schema"), row.getString("parent")),
            PostgresCatalog.strings(row, "referenced"))
        .withActions(action(row.getString("confdeltype")), action(row.getString("confupdtype")))
        .deferrable(row.getBoolean("condeferrable"), row.getBoolean("condeferred"))
        .matchingFully(row.getString("confmatchtype").equals("f"))
        .validated(row.getBoolean("convalidated"))
        .settingOnDelete(set);
  }

  private static ForeignKey.Action action(String code) {
    switch (code) {
      case "r":
        return ForeignKey.Action.RESTRICT;
      case "c":
        return ForeignKey.Action.CASCADE;
      case "n":
        return ForeignKey.Action.SET_NULL;
      case "d":
        return ForeignKey.Action.SET_DEFAULT;
      default:
        return ForeignKey.Action.NO_ACTION;
    }
  }
}
