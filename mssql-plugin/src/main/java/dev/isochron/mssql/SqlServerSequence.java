package dev.isochron.mssql;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.RestartedSequence;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Table;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A sequence that is a column's default. The server moves an IDENTITY by itself. */
final class SqlServerSequence extends RestartedSequence {
  private static final String DEFAULTS =
      "SELECT c.name, d.definition FROM @sys.default_constraints d JOIN @sys.columns c"
          + " ON c.object_id = d.parent_object_id AND c.column_id = d.parent_column_id"
          + " WHERE d.parent_object_id = OBJECT_ID(?) AND d.definition LIKE '(NEXT VALUE FOR %'";
  private static final String INCREMENT =
      "SELECT CAST(increment AS decimal(38,0)) FROM sys.sequences WHERE object_id = OBJECT_ID(?)"
          + " AND HAS_PERMS_BY_NAME(?, 'OBJECT', 'ALTER') = 1 AND HAS_PERMS_BY_NAME(?, 'OBJECT', 'UPDATE') = 1";

  /** The server prints each part of the name in brackets. */
  private static final Pattern NEXT_VALUE =
      Pattern.compile("\\(NEXT VALUE FOR ((?:\\[(?:[^]]|]])++]\\.?)++)\\)");

  private final String quotedName;

  /** ALTER SEQUENCE reaches only the connection's own database. */
  private final boolean isElsewhere;

  private SqlServerSequence(Database database, Table table, String column, String quotedName)
      throws SQLException {
    super(database, table, column);
    this.quotedName = quotedName;
    this.isElsewhere = SqlServerTables.isElsewhere(database.connection(), table.name());
  }

  static List<SqlServerSequence> find(Database database, Table table) throws SQLException {
    return CatalogQuery.listPresent(
        database.connection(),
        DEFAULTS.replace("@", SqlServerTables.prefixOf(table.name().catalog())),
        Collections.singletonList(database.identifiers().quote(table.name())),
        row -> {
          String column = row.getString(1);
          Matcher call = NEXT_VALUE.matcher(row.getString(2));
          return call.matches()
              ? Optional.of(new SqlServerSequence(database, table, column, call.group(1)))
              : Optional.empty();
        });
  }

  @Override
  protected Optional<BigDecimal> increment() throws SQLException {
    List<String> name = Collections.nCopies(3, quotedName);
    return isElsewhere
        ? Optional.empty()
        : CatalogQuery.findFirst(
            database.connection(), INCREMENT, name, row -> row.getBigDecimal(1));
  }

  @Override
  protected String rights() {
    String right = isElsewhere ? "a connection to the database of" : "ALTER and UPDATE on";
    return right + " sequence " + quotedName;
  }

  @Override
  protected String nextValueQuery() {
    return "SELECT NEXT VALUE FOR " + quotedName;
  }

  @Override
  protected void restart(BigInteger next) throws SQLException {
    database.execute("ALTER SEQUENCE " + quotedName + " RESTART WITH " + next);
  }
}
