package dev.isochron.mssql;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.RestartedSequences;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.TableName;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.AbstractMap.SimpleEntry;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sequences that are defaults of columns. The server moves an IDENTITY by itself. */
final class SqlServerSequences extends RestartedSequences {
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

  @Override
  protected Map<String, Sequence> sequencesOf(Database database, TableName table)
      throws SQLException {
    Map<String, Sequence> sequences = new LinkedHashMap<>();
    for (Map.Entry<String, Matcher> column :
        CatalogQuery.list(
            database.connection(),
            DEFAULTS.replace("@", SqlServerTables.prefixOf(table.catalog())),
            Collections.singletonList(database.identifiers().quote(table)),
            row -> new SimpleEntry<>(row.getString(1), NEXT_VALUE.matcher(row.getString(2))))) {
      if (column.getValue().matches()) {
        sequences.put(
            column.getKey(),
            sequence(
                database,
                column.getValue().group(1),
                SqlServerTables.isElsewhere(database.connection(), table)));
      }
    }
    return sequences;
  }

  /** ALTER SEQUENCE reaches only the connection's own database. */
  private static Sequence sequence(Database database, String name, boolean isElsewhere) {
    return new Sequence() {
      @Override
      public Optional<BigInteger> increment() throws SQLException {
        return isElsewhere
            ? Optional.empty()
            : CatalogQuery.list(
                    database.connection(),
                    INCREMENT,
                    Collections.nCopies(3, name),
                    row -> row.getBigDecimal(1).toBigInteger())
                .stream()
                .findFirst();
      }

      @Override
      public String rights() {
        return (isElsewhere ? "a connection to the database of" : "ALTER and UPDATE on")
            + " sequence "
            + name;
      }

      @Override
      public String drawing() {
        return "SELECT NEXT VALUE FOR " + name;
      }

      @Override
      public void restart(BigInteger next) throws SQLException {
        database.execute("ALTER SEQUENCE " + name + " RESTART WITH " + next);
      }
    };
  }
}
