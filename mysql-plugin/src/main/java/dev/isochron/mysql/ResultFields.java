package dev.isochron.mysql;

import dev.isochron.database.connect.driver.DriverInternals;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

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
  static boolean isTinyint(ResultSetMetaData result, int position) throws SQLException {
    if (!MariadbSession.DRIVER.owns(result)) {
      return false;
    }
    String loss = "a TINYINT(1) cannot be told from a BIT";
    Object field =
        DriverInternals.require(result, "fieldPackets", Object[].class, loss)[position - 1];
    return DriverInternals.require(field, "getType().name()", String.class, loss).equals("TINYINT");
  }

  private static <T> T internal(Object start, String inConnectorJ, String inMariadb, Class<T> type)
      throws SQLException {
    String path = MariadbSession.DRIVER.owns(start) ? inMariadb : inConnectorJ;
    return DriverInternals.require(start, path, type, "a column's character set is unknown");
  }
}
