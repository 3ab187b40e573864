package dev.isochron.postgresql;

import dev.isochron.database.definition.CheckConstraint;
import dev.isochron.database.definition.ColumnDetails;
import dev.isochron.database.definition.DefinitionReader;
import dev.isochron.database.definition.ForeignKey;
import dev.isochron.database.definition.Identity;
import dev.isochron.database.definition.LeftBehind;
import dev.isochron.database.definition.TableDefinition;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.expression.TextComparison;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads definitions from pg_catalog. */
final class PostgresDefinitionReader extends DefinitionReader {
  private static final Map<String, String> FUNCTIONS = new HashMap<>();

  static {
    FUNCTIONS.put("length", "char_length");
    FUNCTIONS.put("character_length", "char_length");
    FUNCTIONS.put("btrim", "trim");
    FUNCTIONS.put("gen_random_uuid", "uuid");
    FUNCTIONS.put("public.uuid_generate_v4", "uuid");
    for (String clock :
        Arrays.asList("now", "transaction_timestamp", "statement_timestamp", "clock_timestamp")) {
      FUNCTIONS.put(clock, "current_timestamp");
    }
  }

  private static final String COLUMNS =
      "SELECT attname, format_type(atttypid, atttypmod) AS type, atttypid, typtype, attgenerated, pg_get_expr(adbin, adrelid) AS value,"
          + " col_description(attrelid, attnum) AS comment, NULLIF(attcollation, typcollation)::regcollation::text AS collation,"
          + " (SELECT to_jsonb(l)::text FROM pg_collation l WHERE l.oid = attcollation AND NOT collisdeterministic) AS nondeterministic"
          + " FROM pg_attribute JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum"
          + " WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped";

  /** A type and those that it is a domain of, outermost first. */
  private static final String TYPES =
      "WITH RECURSIVE chain (type, depth) AS (SELECT ?::oid, 0 UNION ALL SELECT typbasetype, depth + 1 FROM chain JOIN pg_type t ON t.oid = type WHERE typtype = 'd')"
          + " SELECT typnotnull, pg_get_expr(typdefaultbin, 0) AS value,"
          + " ARRAY(SELECT pg_get_expr(conbin, 0) FROM pg_constraint WHERE contypid = type AND contype = 'c' AND convalidated ORDER BY conname) AS checks,"
          + " ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = type ORDER BY enumsortorder) AS labels"
          + " FROM chain JOIN pg_type t ON t.oid = type ORDER BY depth";

  private static final String SEQUENCES =
      "SELECT attname, attidentity, nspname, relname, s.*, has_sequence_privilege(seqrelid, 'SELECT') AS is_readable,"
          + " EXISTS (SELECT 1 FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = seqrelid AND refobjid = attrelid AND refobjsubid = attnum) AS is_owned"
          + " FROM pg_attribute CROSS JOIN LATERAL ("
          + "SELECT objid AS id FROM pg_depend WHERE classid = 'pg_class'::regclass AND deptype = 'i' AND refclassid = 'pg_class'::regclass AND refobjid = attrelid AND refobjsubid = attnum"
          + " UNION ALL SELECT refobjid FROM pg_attrdef d JOIN pg_depend ON objid = d.oid AND classid = 'pg_attrdef'::regclass AND refclassid = 'pg_class'::regclass"
          + " WHERE adrelid = attrelid AND adnum = attnum AND pg_get_expr(adbin, adrelid) LIKE 'nextval(%::regclass)') used"
          + " JOIN pg_sequence s ON seqrelid = id JOIN pg_class c ON c.oid = id JOIN pg_namespace n ON n.oid = relnamespace"
          + " WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped";

  /** A kind, a name and a text in each row. */
  private static final String PARTS =
      "SELECT 'table', obj_description(oid, 'pg_class'), pg_get_partkeydef(oid) FROM pg_class WHERE oid = ?::regclass"
          + " UNION ALL SELECT CASE WHEN convalidated THEN 'check' ELSE 'unchecked' END, conname::text, pg_get_expr(conbin, conrelid) FROM pg_constraint WHERE conrelid = ?::regclass AND contype = 'c'"
          + " UNION ALL SELECT 'comment', conname::text, 'comments on constraints are not copied' FROM pg_constraint WHERE conrelid = ?::regclass AND obj_description(oid, 'pg_constraint') IS NOT NULL"
          + " UNION ALL SELECT 'trigger', tgname::text, NULL FROM pg_trigger WHERE tgrelid = ?::regclass AND NOT tgisinternal"
          + " UNION ALL SELECT 'rule', rulename::text, NULL FROM pg_rewrite WHERE ev_class = ?::regclass AND rulename <> '_RETURN'"
          + " UNION ALL SELECT 'policy', polname::text, 'the copy has no row security' FROM pg_policy WHERE polrelid = ?::regclass"
          + " UNION ALL SELECT 'statistics', stxname::text, 'extended statistics are not copied' FROM pg_statistic_ext WHERE stxrelid = ?::regclass"
          + " UNION ALL SELECT 'inheritance', inhparent::regclass::text, 'the copy is a table of its own' FROM pg_inherits WHERE inhrelid = ?::regclass"
          + " UNION ALL SELECT 'table option', unnest(reloptions || CASE WHEN relpersistence = 'u' THEN ARRAY['UNLOGGED'] END || CASE WHEN relrowsecurity THEN ARRAY['ROW LEVEL SECURITY'] END),"
          + " 'the copy has the target''s usual settings' FROM pg_class WHERE oid = ?::regclass AND relkind <> 'v' ORDER BY 1, 2";

  private static final String NOT_OF_AN_EXTENSION =
      " AND NOT EXISTS (SELECT 1 FROM pg_catalog.pg_depend WHERE classid = o.tableoid AND objid = o.oid AND deptype IN ('e', 'i', 'a'))";

  PostgresDefinitionReader(Database database) {
    super(database);
  }

  @Override
  public Map<String, String> functions() {
    return FUNCTIONS;
  }

  @Override
  public TableDefinition read(Table table) throws SQLException {
    TableDefinition definition = new TableDefinition(table);
    return PostgresCatalog.qualified(
        database,
        () -> {
          PostgresCatalog.about(database, table.name(), COLUMNS, row -> column(definition, row));
          PostgresCatalog.about(
              database, table.name(), SEQUENCES, row -> identity(definition, row));
          PostgresCatalog.about(database, table.name(), PARTS, row -> part(definition, row));
          PostgresIndexReader.readInto(definition, database);
          definition.foreignKeys().addAll(foreignKeysFrom(table.name()));
          return definition;
        });
  }

  private boolean column(TableDefinition table, ResultSet row) throws SQLException {
    ColumnDetails column = table.column(row.getString("attname")).orElse(null);
    if (column == null) {
      return false;
    }
    String collation = Objects.toString(row.getString("collation"), "");
    column
        .setOwnType(
            SqlToken.split(
                row.getString("type") + (collation.isEmpty() ? "" : " COLLATE " + collation)))
        .setCollation(collation.matches("\"(C|POSIX)\"") ? "" : collation)
        .setComment(Objects.toString(row.getString("comment"), ""));
    if (row.getString("attgenerated").isEmpty()) {
      column.setDefaultValue(PostgresCatalog.tokens(row, "value"));
    } else {
      column
          .setGeneration(PostgresCatalog.tokens(row, "value"))
          .setVirtual(row.getString("attgenerated").equals("v"));
    }
    String type = column.column().typeName();
    TextComparison.Strength strength =
        type.equals("citext")
            ? TextComparison.Strength.CASE
            : PostgresIndexReader.strengthOf(
                Objects.toString(row.getString("nondeterministic"), ""));
    column
        .setPadded(type.equals("bpchar"))
        .setComparison(new TextComparison(strength, type.equals("bpchar")));
    if (type.equals("json")) {
      table.demand(column.name(), "json_valid(%1$s)");
    }
    if (row.getString("typtype").matches("[de]")) {
      CatalogQuery.list(
          database.connection(),
          TYPES,
          Collections.singletonList(row.getString("atttypid")),
          level -> userType(table, column, level));
    }
    return true;
  }

  private static ColumnDetails userType(TableDefinition table, ColumnDetails column, ResultSet row)
      throws SQLException {
    for (String check : PostgresCatalog.strings(row, "checks")) {
      List<SqlToken> condition = SqlToken.split(check);
      condition.replaceAll(
          token -> token.sql().equals("VALUE") ? SqlToken.name(column.name()) : token);
      table.checks().add(CheckConstraint.ofType(table.table().name(), column.name(), condition));
    }
    if (column.defaultValue().isEmpty()
        && column.column().generation() == Column.Generation.NONE
        && row.getString("value") != null) {
      column.setDefaultValue(PostgresCatalog.tokens(row, "value")).setHasDefaultOfType(true);
    }
    return column
        .setRequiredByType(column.isRequiredByType() || row.getBoolean("typnotnull"))
        .setMembers(PostgresCatalog.strings(row, "labels"));
  }

  private boolean identity(TableDefinition table, ResultSet row) throws SQLException {
    ColumnDetails column = table.column(row.getString("attname")).orElse(null);
    if (column == null || !column.column().typeName().matches("int[248]|numeric")) {
      return false;
    }
    TableName sequence = TableName.of(row.getString("nspname"), row.getString("relname"));
    BigInteger start = BigInteger.valueOf(row.getLong("seqstart"));
    long increment = row.getLong("seqincrement");
    BigInteger next = start;
    if (row.getBoolean("is_readable")) {
      next =
          CatalogQuery.first(
              database.connection(),
              "SELECT last_value, is_called FROM " + database.identifiers().quote(sequence),
              state ->
                  BigInteger.valueOf(state.getLong(1))
                      .add(BigInteger.valueOf(state.getBoolean(2) ? increment : 0)));
    } else {
      table.leave(
          "next value",
          sequence.toString(),
          "the user may not read the sequence, so the copy's goes on from the loaded rows");
    }
    column
        .setDefaultValue(Collections.emptyList())
        .setIdentity(
            new Identity(next)
                .setStart(start)
                .setIncrement(increment)
                .setMinimum(row.getLong("seqmin"))
                .setMaximum(row.getLong("seqmax"))
                .setCache(row.getLong("seqcache"))
                .setCycles(row.getBoolean("seqcycle"))
                .setAlways(row.getString("attidentity").equals("a"))
                .setDefault(row.getString("attidentity").isEmpty())
                .setShared(!row.getBoolean("is_owned"))
                .setSequence(sequence));
    return true;
  }

  private static String part(TableDefinition table, ResultSet row) throws SQLException {
    String kind = row.getString(1);
    String name = Objects.toString(row.getString(2), "");
    String text = row.getString(3);
    if (kind.equals("table")) {
      table
          .setComment(name)
          .setPartitioning(SqlToken.split(text == null ? "" : "PARTITION BY " + text));
    } else if (kind.equals("check") || kind.equals("unchecked")) {
      table.checks().add(new CheckConstraint(name, SqlToken.split(text), kind.equals("check")));
    } else {
      table.leave(kind, name, text == null ? IS_CODE : text);
    }
    return kind;
  }

  @Override
  public List<ForeignKey> foreignKeysFrom(TableName table) throws SQLException {
    return PostgresForeignKeys.from(database, table);
  }

  @Override
  public List<ForeignKey> foreignKeysTo(Collection<TableName> tables) throws SQLException {
    return PostgresForeignKeys.to(database, tables);
  }

  @Override
  public List<LeftBehind> unseen() {
    return Collections.emptyList();
  }

  @Override
  public List<LeftBehind> otherObjects(String schema) throws SQLException {
    return objectsOf(
        schema,
        "SELECT CASE prokind WHEN 'p' THEN 'procedure' ELSE 'function' END, proname FROM pg_catalog.pg_proc o JOIN pg_catalog.pg_namespace n ON n.oid = pronamespace WHERE nspname::text = ?"
            + NOT_OF_AN_EXTENSION
            + " UNION SELECT 'sequence', relname FROM pg_catalog.pg_class o JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace WHERE relkind = 'S' AND nspname::text = ?"
            + NOT_OF_AN_EXTENSION
            + " ORDER BY 1, 2");
  }
}
