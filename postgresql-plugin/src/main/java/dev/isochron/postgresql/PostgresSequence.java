package dev.isochron.postgresql;

import dev.isochron.database.dialect.ColumnSequence;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Table;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The sequence behind an identity column, or behind a default that only calls nextval. */
final class PostgresSequence extends ColumnSequence {
  private static final String SEQUENCES =
      "SELECT attname, seqrelid::regclass::text, seqincrement > 0, seqmin, seqmax,"
          + " has_sequence_privilege(seqrelid, 'UPDATE') AND has_sequence_privilege(seqrelid, 'SELECT, USAGE')"
          + " AND has_column_privilege(attrelid, attnum, 'SELECT')"
          + " FROM pg_catalog.pg_attribute JOIN pg_catalog.pg_sequence ON seqrelid IN ("
          + " SELECT objid FROM pg_catalog.pg_depend WHERE classid = 'pg_catalog.pg_class'::regclass AND deptype = 'i'"
          + " AND refclassid = classid AND refobjid = attrelid AND refobjsubid = attnum"
          + " UNION ALL SELECT refobjid FROM pg_catalog.pg_attrdef d JOIN pg_catalog.pg_depend ON objid = d.oid"
          + " WHERE classid = 'pg_catalog.pg_attrdef'::regclass AND adrelid = attrelid AND adnum = attnum"
          + " AND pg_get_expr(adbin, adrelid) LIKE 'nextval(%::regclass)')"
          + " WHERE attrelid = format('%I.%I', ?::text, ?::text)::regclass AND NOT attisdropped";

  private final String name;
  private final boolean ascends;
  private final long least;
  private final long greatest;
  private final boolean canBeMoved;

  private PostgresSequence(Database database, Table table, ResultSet row) throws SQLException {
    super(database, table, row.getString(1));
    name = row.getString(2);
    ascends = row.getBoolean(3);
    least = row.getLong(4);
    greatest = row.getLong(5);
    canBeMoved = row.getBoolean(6);
  }

  static List<PostgresSequence> find(Database database, Table table) throws SQLException {
    return CatalogQuery.list(
        database.connection(),
        SEQUENCES,
        table.name().parts(),
        row -> new PostgresSequence(database, table, row));
  }

  @Override
  public Optional<String> obstacle() {
    String rights =
        "USAGE and UPDATE on sequence " + name + ", or SELECT on column '" + column + "'";
    return canBeMoved ? Optional.empty() : Optional.of("the user lacks " + rights);
  }

  /** A sequence that was never called tells where it stands only by giving out a value. */
  @Override
  public void advance() throws SQLException {
    String sql =
        String.format(
            Locale.ROOT,
            "SELECT pg_catalog.setval(?::regclass, furthest) FROM (SELECT %1$s(%2$s)::bigint AS furthest FROM %3$s WHERE %2$s BETWEEN %4$d AND %5$d) loaded"
                + " WHERE CASE WHEN furthest IS NOT NULL THEN furthest %6$s COALESCE(pg_catalog.pg_sequence_last_value(?::regclass), pg_catalog.nextval(?::regclass)) END",
            ascends ? "max" : "min",
            database.identifiers().quote(column),
            database.identifiers().quote(table.name()),
            least,
            greatest,
            ascends ? ">" : "<");
    CatalogQuery.strings(database.connection(), sql, Collections.nCopies(3, name));
  }
}
