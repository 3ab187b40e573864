package dev.isochron.postgresql;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.SequenceRules;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The sequences behind PostgreSQL's identity columns, and behind defaults that only call nextval.
 */
final class PostgresSequences implements SequenceRules {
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

  private static final class Sequence {
    final String column;
    final String name;
    final boolean rises;
    final long least;
    final long greatest;
    final boolean canBeMoved;

    Sequence(ResultSet row) throws SQLException {
      column = row.getString(1);
      name = row.getString(2);
      rises = row.getBoolean(3);
      least = row.getLong(4);
      greatest = row.getLong(5);
      canBeMoved = row.getBoolean(6);
    }
  }

  private static List<Sequence> of(Database database, Table table, List<Column> columns)
      throws SQLException {
    return CatalogQuery.list(database.connection(), SEQUENCES, table.name().parts(), Sequence::new)
        .stream()
        .filter(sequence -> Column.namesOf(columns).contains(sequence.column))
        .collect(Collectors.toList());
  }

  @Override
  public List<Column> numbered(Database database, Table table, List<Column> columns)
      throws SQLException {
    return of(database, table, columns).stream()
        .map(sequence -> table.column(sequence.column))
        .collect(Collectors.toList());
  }

  @Override
  public Optional<String> obstacle(Database database, Table table, List<Column> columns)
      throws SQLException {
    return of(database, table, columns).stream()
        .filter(sequence -> !sequence.canBeMoved)
        .findFirst()
        .map(
            sequence ->
                "the user lacks USAGE and UPDATE on sequence "
                    + sequence.name
                    + ", or SELECT on column '"
                    + sequence.column
                    + "'");
  }

  /** A sequence that was never called tells where it stands only by giving out a value. */
  @Override
  public void advance(Database database, Table table, List<Column> columns) throws SQLException {
    for (Sequence sequence : of(database, table, columns)) {
      String sql =
          String.format(
              Locale.ROOT,
              "SELECT pg_catalog.setval(?::regclass, furthest) FROM (SELECT %1$s(%2$s)::bigint AS furthest FROM %3$s WHERE %2$s BETWEEN %4$d AND %5$d) loaded"
                  + " WHERE CASE WHEN furthest IS NOT NULL THEN furthest %6$s COALESCE(pg_catalog.pg_sequence_last_value(?::regclass), pg_catalog.nextval(?::regclass)) END",
              sequence.rises ? "max" : "min",
              database.identifiers().quote(sequence.column),
              database.identifiers().quote(table.name()),
              sequence.least,
              sequence.greatest,
              sequence.rises ? ">" : "<");
      CatalogQuery.list(
          database.connection(), sql, Collections.nCopies(3, sequence.name), row -> 1);
    }
  }
}
