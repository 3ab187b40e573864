package dev.isochron.transfer.copy;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.sql.SqlLexer;
import dev.isochron.database.table.Table;
import dev.isochron.fault.FaultException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** A round looks only at changed rows, so a condition on them must depend on nothing else. */
final class RowCondition {
  private static final Pattern OUTSIDE_THE_ROW =
      Pattern.compile(
          "(?i)(?<![\\w$])(select|table|current_(date|time|timestamp)|localtime(stamp)?"
              + "|(now|sysdate|curdate|curtime|rand|random|newid|get(utc)?date|sys(utc)?datetime(offset)?"
              + "|utc_(date|time|timestamp)|(clock|statement|transaction)_timestamp|timeofday)(?=\\s*\\()"
              + "|unix_timestamp(?=\\s*\\(\\s*\\))|age(?=\\s*\\([^,()]*\\)))(?![\\w$])");

  /** On one server these are functions with no brackets, and on another they can be columns. */
  private static final List<String> MAYBE_COLUMNS =
      Arrays.asList("utc_date", "utc_time", "utc_timestamp");

  private RowCondition() {}

  static void requireSteady(Database source, TableCopy copy) {
    String where = copy.options.where;
    if (where != null && isUnsteady(where, source.dialect().lexer(), copy.source)) {
      throw new FaultException(
          "The condition on table '"
              + copy.source.name()
              + "' depends on the clock, on chance or on other rows. A row could then come or go with no change in the log.",
          "Compare only the row's own columns and fixed values.");
    }
  }

  private static boolean isUnsteady(String where, SqlLexer lexer, Table table) {
    return lexer.mentions(where, OUTSIDE_THE_ROW)
        || MAYBE_COLUMNS.stream()
            .filter(word -> table.columnNames().stream().noneMatch(word::equalsIgnoreCase))
            .anyMatch(word -> lexer.mentions(where, Pattern.compile("(?i)\\b" + word + "\\b")));
  }
}
