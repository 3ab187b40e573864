package dev.isochron.database.standard;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.SequenceRules;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/**
 * H2's identities, and sequences that are defaults. Of other databases it knows only that a column
 * is an identity.
 */
final class StandardSequences implements SequenceRules {
  private static final String NUMBERED =
      "SELECT C.COLUMN_NAME, COALESCE(C.IDENTITY_BASE, S.BASE_VALUE), COALESCE(C.IDENTITY_INCREMENT, S.INCREMENT) > 0, S.SEQUENCE_SCHEMA, S.SEQUENCE_NAME"
          + " FROM INFORMATION_SCHEMA.COLUMNS C LEFT JOIN INFORMATION_SCHEMA.SEQUENCES S"
          + " ON C.COLUMN_DEFAULT = 'NEXT VALUE FOR ' || QUOTE_IDENT(S.SEQUENCE_SCHEMA) || '.' || QUOTE_IDENT(S.SEQUENCE_NAME)"
          + " WHERE C.TABLE_SCHEMA = ? AND C.TABLE_NAME = ? AND COALESCE(C.IDENTITY_BASE, S.BASE_VALUE) IS NOT NULL";

  private static final class Counter {
    final String column;
    final long next;
    final boolean rises;

    /** Null for an identity. */
    @Nullable final TableName sequence;

    Counter(ResultSet row) throws SQLException {
      column = row.getString(1);
      next = row.getLong(2);
      rises = row.getBoolean(3);
      sequence = row.getString(5) == null ? null : TableName.of(row.getString(4), row.getString(5));
    }
  }

  private static List<Counter> countersOf(Database database, Table table) throws SQLException {
    List<String> place =
        Arrays.asList(
            new JdbcLocation(database.connection(), table.name()).schema, table.name().table());
    return CatalogQuery.list(database.connection(), NUMBERED, place, Counter::new);
  }

  @Override
  public List<Column> numbered(Database database, Table table, List<Column> columns)
      throws SQLException {
    List<String> counted = new ArrayList<>();
    if (StandardDialect.isH2(database.connection())) {
      countersOf(database, table).forEach(counter -> counted.add(counter.column));
    }
    return columns.stream()
        .filter(
            column ->
                column.generation() == Column.Generation.IDENTITY
                    || counted.contains(column.name()))
        .collect(Collectors.toList());
  }

  @Override
  public Optional<String> obstacle(Database database, Table table, List<Column> columns)
      throws SQLException {
    return StandardDialect.isH2(database.connection())
        ? Optional.empty()
        : Optional.of(
            "Isochron cannot move identity column '"
                + columns.get(0).name()
                + "' on this database");
  }

  @Override
  public void advance(Database database, Table table, List<Column> columns) throws SQLException {
    Identifiers names = database.identifiers();
    for (Counter counter : countersOf(database, table)) {
      if (!Column.namesOf(columns).contains(counter.column)) {
        continue;
      }
      String column = names.quote(counter.column);
      String sql =
          String.format(
              Locale.ROOT,
              counter.rises
                  ? "SELECT MAX(%1$s) + 1.0 FROM %2$s HAVING MAX(%1$s) >= %3$d"
                  : "SELECT MIN(%1$s) - 1.0 FROM %2$s HAVING MIN(%1$s) <= %3$d",
              column,
              database.rowsOf(table),
              counter.next);
      for (BigDecimal next : database.list(sql, row -> row.getBigDecimal(1))) {
        database.execute(
            (counter.sequence == null
                    ? "ALTER TABLE " + names.quote(table.name()) + " ALTER COLUMN " + column
                    : "ALTER SEQUENCE " + names.quote(counter.sequence))
                + " RESTART WITH "
                + next.toBigInteger());
      }
    }
  }
}
