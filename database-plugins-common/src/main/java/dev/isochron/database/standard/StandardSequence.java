package dev.isochron.database.standard;

import dev.isochron.database.dialect.ColumnSequence;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.annotation.Nullable;

/** An identity of H2, or a sequence that is a column's default. */
final class StandardSequence extends ColumnSequence {
  private static final String NUMBERED =
      "SELECT C.COLUMN_NAME, COALESCE(C.IDENTITY_BASE, S.BASE_VALUE), COALESCE(C.IDENTITY_INCREMENT, S.INCREMENT) > 0, S.SEQUENCE_SCHEMA, S.SEQUENCE_NAME"
          + " FROM INFORMATION_SCHEMA.COLUMNS C LEFT JOIN INFORMATION_SCHEMA.SEQUENCES S"
          + " ON C.COLUMN_DEFAULT = 'NEXT VALUE FOR ' || QUOTE_IDENT(S.SEQUENCE_SCHEMA) || '.' || QUOTE_IDENT(S.SEQUENCE_NAME)"
          + " WHERE C.TABLE_SCHEMA = ? AND C.TABLE_NAME = ? AND COALESCE(C.IDENTITY_BASE, S.BASE_VALUE) IS NOT NULL";

  private final long next;
  private final boolean ascends;

  /** Null for an identity. */
  @Nullable private final TableName name;

  private StandardSequence(Database database, Table table, ResultSet row) throws SQLException {
    super(database, table, row.getString(1));
    next = row.getLong(2);
    ascends = row.getBoolean(3);
    name = row.getString(5) == null ? null : TableName.of(row.getString(4), row.getString(5));
  }

  /** Of a database other than H2, JDBC tells only that a column is an identity. */
  static List<ColumnSequence> find(Database database, Table table) throws SQLException {
    Connection connection = database.connection();
    if (StandardDialect.isH2(connection)) {
      List<String> location =
          Arrays.asList(new JdbcLocation(connection, table.name()).schema, table.name().table());
      return CatalogQuery.list(
          connection, NUMBERED, location, row -> new StandardSequence(database, table, row));
    }
    List<ColumnSequence> identities = new ArrayList<>();
    for (Column column : table.columns()) {
      if (column.generation() == Column.Generation.IDENTITY) {
        String reason =
            "Isochron cannot move identity column '" + column.name() + "' on this database";
        identities.add(immovable(database, table, column.name(), reason));
      }
    }
    return identities;
  }

  @Override
  public void advance() throws SQLException {
    Identifiers names = database.identifiers();
    String query =
        ascends
            ? "SELECT MAX(%1$s) + 1.0 FROM %2$s HAVING MAX(%1$s) >= %3$d"
            : "SELECT MIN(%1$s) - 1.0 FROM %2$s HAVING MIN(%1$s) <= %3$d";
    String sql =
        String.format(Locale.ROOT, query, names.quote(column), database.rowsOf(table), next);
    String alter =
        name == null
            ? "ALTER TABLE " + names.quote(table.name()) + " ALTER COLUMN " + names.quote(column)
            : "ALTER SEQUENCE " + names.quote(name);
    for (BigDecimal start : database.list(sql, row -> row.getBigDecimal(1))) {
      database.execute(alter + " RESTART WITH " + start.toBigInteger());
    }
  }
}
