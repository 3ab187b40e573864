package dev.isochron.postgresql;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/**
 * A relation that stores rows of a followed table: the table itself, a partition, or a table that
 * inherits from it. The log names these, and each has a replica identity of its own.
 */
final class LeafTable {
  private static final String COLUMNS =
      " FROM pg_catalog.pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped";

  private static final String IS_IN_IDENTITY =
      "(relreplident = 'f' OR EXISTS (SELECT FROM pg_catalog.pg_index"
          + " WHERE indrelid = c.oid AND indisvalid AND indimmediate"
          + " AND CASE relreplident WHEN 'd' THEN indisprimary WHEN 'i' THEN indisreplident ELSE false END"
          + " AND attnum = ANY ((indkey::int2[])[0:indnkeyatts - 1])))";

  /** Of the domains, only one over an enum lacks its base type's operators. */
  private static final String IS_ENUMS_DOMAIN =
      "EXISTS (SELECT FROM pg_catalog.pg_type t WHERE t.oid = atttypid AND typtype = 'd' AND typcategory = 'E')";

  private static final String LEAVES =
      " SELECT place, c.oid, nspname, relname, relkind, relpersistence, relreplident,"
          + " pg_catalog.pg_has_role(relowner, 'USAGE') AS is_owned,"
          + " pg_catalog.quote_ident(pg_catalog.pg_get_userbyid(relowner)) AS owner,"
          + " pg_catalog.current_setting('server_version_num')::int AS version,"
          + " EXISTS (SELECT FROM pg_catalog.pg_index WHERE indrelid = c.oid AND indisprimary AND NOT indimmediate) AS is_deferrable,"
          + (" ARRAY(SELECT attname::text" + COLUMNS + " AND " + IS_IN_IDENTITY + ") AS identity,")
          + (" ARRAY(SELECT attname::text" + COLUMNS + " AND attgenerated <> '') AS generated,")
          + (" ARRAY(SELECT attname::text"
              + COLUMNS
              + " AND "
              + IS_ENUMS_DOMAIN
              + ") AS incomparable,")
          + (" ARRAY(SELECT atttypid || ' ' || attname" + COLUMNS + ") AS typed")
          + " FROM family JOIN pg_catalog.pg_class c ON c.oid = member"
          + " JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace"
          + " WHERE relkind <> 'p' AND relpersistence <> 't' ORDER BY place, c.oid";

  private final Table table;
  private final long oid;
  private final TableName name;
  private final String quoted;
  private final Set<String> typedColumns;
  @Nullable private final Fault obstacle;

  private LeafTable(Database source, Table table, ResultSet row) throws SQLException {
    this.table = table;
    oid = row.getLong("oid");
    name = TableName.of(row.getString("nspname"), row.getString("relname"));
    quoted = source.identifiers().quote(name);
    typedColumns = new HashSet<>(PostgresCatalog.strings(row, "typed"));
    String subject =
        name.equals(table.name())
            ? "Table '" + name + "'"
            : "Table '" + name + "', which holds rows of '" + table.name() + "',";
    obstacle = obstacleIn(row, table, subject, quoted);
  }

  static List<LeafTable> of(Database source, List<Table> tables) throws SQLException {
    if (tables.isEmpty()) {
      return Collections.emptyList();
    }
    return inFamilies(
        source, tables, LEAVES, row -> new LeafTable(source, tables.get(row.getInt("place")), row));
  }

  /**
   * Runs the rest of a query after {@code WITH RECURSIVE family (place, member)}, which has each
   * table's index in the list with its own oid and those of its descendants.
   */
  static <T> List<T> inFamilies(
      Database source, List<Table> tables, String rest, CatalogQuery.RowMapper<T> mapper)
      throws SQLException {
    List<String> roots = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (Table table : tables) {
      roots.add("(" + roots.size() + ", pg_catalog.to_regclass(?)::oid, " + !table.isOnly() + ")");
      names.add(source.identifiers().quote(table.name()));
    }
    // The planner overrates recursive queries, and would spend far longer compiling than running.
    source.execute("SET LOCAL jit = off");
    return CatalogQuery.list(
        source.connection(),
        "WITH RECURSIVE family (place, member, descends) AS (VALUES "
            + String.join(", ", roots)
            + " UNION SELECT place, inhrelid, true FROM family"
            + " JOIN pg_catalog.pg_inherits ON inhparent = member WHERE descends)"
            + rest,
        names,
        mapper);
  }

  static List<Fault> obstaclesIn(List<LeafTable> leaves) {
    return leaves.stream()
        .map(leaf -> leaf.obstacle)
        .filter(Objects::nonNull)
        .collect(Collectors.toList());
  }

  @Nullable
  private static Fault obstacleIn(ResultSet row, Table table, String subject, String quoted)
      throws SQLException {
    if (!row.getString("relkind").equals("r")) {
      return Fault.of(
          subject + " is a view or a foreign table, whose changes are not in the log.",
          "Follow the tables behind it, and leave this one out.");
    }
    if (!row.getString("relpersistence").equals("p")) {
      return Fault.of(
          subject + " is unlogged, so its changes are not in the log.",
          "Run ALTER TABLE " + quoted + " SET LOGGED, or leave it out.");
    }
    List<String> generated = PostgresCatalog.strings(row, "generated");
    for (String column : table.key()) {
      if (generated.contains(column)) {
        return Fault.of(
            subject + " has the generated column '" + column + "' in its key, which the log omits.",
            "Give it a primary key of ordinary columns, or leave it out.");
      }
      if (PostgresCatalog.strings(row, "incomparable").contains(column)) {
        return Fault.of(
            subject
                + " has the column '"
                + column
                + "' in its key, a domain over an enum, for which the server has no = operator.",
            "Give that column the enum itself as its type, or leave the table out.");
      }
      if (table
          .column(column)
          .typeName()
          .matches(
              "_?reg(class|collation|config|dictionary|namespace|oper|operator|proc|procedure|role|type)")) {
        return Fault.of(
            subject
                + " has the column '"
                + column
                + "' in its key, whose text changes when another object is renamed.",
            "Give it another primary key, or leave it out.");
      }
    }
    List<String> identity = PostgresCatalog.strings(row, "identity");
    if (!identity.containsAll(table.key())) {
      return lackOfIdentity(row, subject, quoted);
    }
    // From version 18, the server refuses to update such a table once it is published.
    if (row.getInt("version") >= 180_000 && !Collections.disjoint(identity, generated)) {
      return Fault.of(
          subject + " has a generated column in its replica identity.",
          "Run ALTER TABLE " + quoted + " REPLICA IDENTITY DEFAULT, or leave it out.");
    }
    if (!row.getBoolean("is_owned")) {
      return Fault.of(
              subject
                  + " belongs to "
                  + row.getString("owner")
                  + ", and only its owner may publish it.",
              "Connect as that role, or grant it to this account.")
          .in(Category.ACCESS);
    }
    return null;
  }

  private static Fault lackOfIdentity(ResultSet row, String subject, String quoted)
      throws SQLException {
    String alter = "Run ALTER TABLE " + quoted + " REPLICA IDENTITY ";
    String loss = ", so the log would not name the rows that are updated or deleted.";
    if (row.getBoolean("is_deferrable")) {
      return Fault.of(subject + " has a deferrable primary key" + loss, alter + "FULL.");
    }
    switch (row.getString("relreplident")) {
      case "n":
        return Fault.of(subject + " has REPLICA IDENTITY NOTHING" + loss, alter + "DEFAULT.");
      case "i":
        return Fault.of(
            subject + " has a replica identity that lacks a column of the key" + loss,
            alter + "DEFAULT.");
      default:
        return Fault.of(
            subject + " lacks the primary key" + loss,
            "Give it that key, or run ALTER TABLE " + quoted + " REPLICA IDENTITY FULL.");
    }
  }

  /** The followed table whose rows these are. */
  Table table() {
    return table;
  }

  /** As a table that is followed by itself, with the same key. */
  Table alone() {
    return new Table(name, table.columns(), table.key(), true);
  }

  long oid() {
    return oid;
  }

  TableName name() {
    return name;
  }

  String quoted() {
    return quoted;
  }

  boolean canBePublished() {
    return obstacle == null;
  }

  boolean hasColumn(String column, long type) {
    return typedColumns.contains(type + " " + column);
  }
}
