package dev.isochron.transfer.copy;

import dev.isochron.database.dialect.Database;
import dev.isochron.fault.FaultException;
import java.util.regex.Pattern;

/** A round looks only at changed rows, so a condition on them must depend on nothing else. */
final class RowCondition {
  private static final Pattern OUTSIDE_THE_ROW =
      Pattern.compile(
          "(?i)(?<![\\w$])(select|table|current_(date|time|timestamp)|localtime(stamp)?|utc_(date|time|timestamp)"
              + "|(now|sysdate|curdate|curtime|rand|random|newid|get(utc)?date|sys(utc)?datetime(offset)?"
              + "|(clock|statement|transaction)_timestamp|timeofday)(?=\\s*\\()|unix_timestamp(?=\\s*\\(\\s*\\))"
              + "|age(?=\\s*\\([^,()]*\\)))(?![\\w$])");

  private RowCondition() {}

  static void requireSteady(Database source, TableCopy copy) {
    String where = copy.options.where;
    if (where != null && source.dialect().lexer().mentions(where, OUTSIDE_THE_ROW)) {
      throw new FaultException(
          "The condition on table '"
              + copy.source.name()
              + "' depends on the clock, on chance or on other rows. A row could then come or go with no change in the log.",
          "Compare only the row's own columns and fixed values.");
    }
  }
}
