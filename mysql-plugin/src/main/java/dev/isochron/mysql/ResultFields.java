package dev.isochron.mysql;

import dev.isochron.database.connect.driver.DriverInternals;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the server said of a result's columns, and JDBC has no method for. */
final class ResultFields {
  private ResultFields() {}

  static List<Integer> collations(ResultSetMetaData result) throws SQLException {
    List<Integer> collations = new ArrayList<>();
    for (Object field : internal(result, "getFields()", "fieldPackets", Object[].class)) {
      collations.add(internal(field, "getCollationIndex()", "charset", Integer.class));
    }
    return collations;
  }

  /** MariaDB's driver 3.0 calls a TINYINT(1) a BIT, whatever its settings. */
  static boolean isTinyint(ResultSetMetaData result, int position) {
    return DriverInternals.read(result, "fieldPackets", Object[].class)
        .flatMap(
            fields -> DriverInternals.read(fields[position - 1], "getType().name()", String.class))
        .filter("TINYINT"::equals)
        .isPresent();
  }

  private static <T> T internal(Object start, String inConnectorJ, String inMariadb, Class<T> type)
      throws SQLException {
    Optional<T> value = DriverInternals.read(start, inConnectorJ, type);
    return (value.isPresent() ? value : DriverInternals.read(start, inMariadb, type))
        .orElseThrow(
            () ->
                new SQLFeatureNotSupportedException(
                    "This driver does not tell a column's character set"));
  }
}
