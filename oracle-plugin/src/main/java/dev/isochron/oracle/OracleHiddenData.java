package dev.isochron.oracle;

import dev.isochron.database.metadata.AccessPolicy;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.sql.SqlNames;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/**
 * Finds the row policies and redactions that a query may meet, through the views, functions and
 * synonyms that it names. The server applies both without a sign.
 */
final class OracleHiddenData {
  private static final String POLICIES =
      "SELECT object_owner, object_name, policy_name FROM all_policies WHERE sel = 'YES' AND enable = 'YES' AND object_name";
  private static final String REDACTIONS =
      "SELECT c.object_owner, c.object_name, c.column_name FROM redaction_columns c JOIN redaction_policies p"
          + " ON p.object_owner = c.object_owner AND p.object_name = c.object_name"
          + " WHERE p.enable = 'YES' AND c.function_type <> 'NO REDACTION' AND c.object_name";
  private static final String DEPENDENCIES =
      "SELECT owner, name, referenced_owner, referenced_name FROM all_dependencies WHERE referenced_owner <> 'SYS' AND name";

  private final Connection connection;
  private final Predicate<String> isSearched;
  private final Set<String> followed = new HashSet<>();

  OracleHiddenData(Connection connection) throws SQLException {
    this.connection = connection;
    this.isSearched = Arrays.asList(DataDictionary.currentSchema(connection), "PUBLIC")::contains;
  }

  Optional<String> in(String query, @Nullable Table table) throws SQLException {
    return in(
        table == null
            ? query
            : "SELECT * FROM " + Identifiers.FOLDED_TO_UPPER_CASE.quote(table.name()));
  }

  private Optional<String> in(String sql) throws SQLException {
    SqlNames names = new SqlNames(sql, name -> name.toUpperCase(Locale.ROOT));
    Optional<String> cause =
        first(
            names,
            names.lookUp(
                connection,
                POLICIES,
                row -> AccessPolicy.onRows(row, "the policy '" + row.getString(3) + "'")),
            "EXEMPT ACCESS POLICY");
    if (!cause.isPresent()) {
      cause = first(names, redactions(names), "EXEMPT REDACTION POLICY");
    }
    if (cause.isPresent()) {
      return cause;
    }
    List<String> behind = new ArrayList<>();
    for (List<String> pair :
        names.lookUp(
            connection,
            DEPENDENCIES,
            row ->
                Arrays.asList(
                    row.getString(1), row.getString(2), row.getString(3), row.getString(4)))) {
      String used = Identifiers.FOLDED_TO_UPPER_CASE.quote(new TableName(pair.subList(2, 4)));
      if (names.mentions(pair.get(0), pair.get(1), isSearched.test(pair.get(0)))
          && followed.add(used)) {
        behind.add(used);
      }
    }
    // The dictionary does not say which of their columns are used.
    return behind.isEmpty() ? Optional.empty() : in("SELECT * FROM " + String.join(", ", behind));
  }

  private Optional<String> first(SqlNames names, List<AccessPolicy> restrictions, String exemption)
      throws SQLException {
    Optional<String> cause =
        restrictions.stream()
            .filter(each -> each.appliesTo(names, isSearched))
            .findFirst()
            .map(AccessPolicy::cause);
    return cause.isPresent() && DataDictionary.hasSystemPrivilege(connection, exemption)
        ? Optional.empty()
        : cause;
  }

  /** No view shows them to an ordinary account. */
  private List<AccessPolicy> redactions(SqlNames names) throws SQLException {
    try {
      return names.lookUp(
          connection,
          REDACTIONS,
          row -> AccessPolicy.onColumn(row, "the redaction of column '" + row.getString(3) + "'"));
    } catch (SQLException e) {
      if (DataDictionary.isClosed(e)) {
        return Collections.emptyList();
      }
      throw e;
    }
  }
}
