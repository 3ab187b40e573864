package dev.isochron.database.metadata;

import dev.isochron.database.sql.SqlNames;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** A policy that hides some of a table's rows from the account, or the values of one column. */
public final class AccessPolicy {
  private final String schema;
  private final String table;
  @Nullable private final String column;
  private final String policy;

  private AccessPolicy(ResultSet row, @Nullable String column, String policy) throws SQLException {
    this.schema = row.getString(1);
    this.table = row.getString(2);
    this.column = column;
    this.policy = policy;
  }

  /** From a catalog's row that starts with the schema and the table. */
  public static AccessPolicy onRows(ResultSet row, String policy) throws SQLException {
    return new AccessPolicy(row, null, policy);
  }

  /** From one that has the column next. */
  public static AccessPolicy onColumn(ResultSet row, String policy) throws SQLException {
    return new AccessPolicy(row, row.getString(3), policy);
  }

  /** The test says whether the server looks in a schema for a name that has none. */
  public boolean appliesTo(SqlNames names, Predicate<String> isSearched) {
    return names.mentions(schema, table, isSearched.test(schema))
        && (column == null || names.maySelect(column));
  }

  /** For {@code ReadRules#hiddenData}. */
  public String cause() {
    return policy + " in '" + schema + "." + table + "'";
  }
}
