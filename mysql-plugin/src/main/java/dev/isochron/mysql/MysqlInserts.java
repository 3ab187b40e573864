package dev.isochron.mysql;

import dev.isochron.database.dialect.InsertRules;
import dev.isochron.database.table.Column;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** How MySQL takes INSERT statements, and how it words their refusal. */
final class MysqlInserts implements InsertRules {
  @Override
  public int maxParameters() {
    return 65_535;
  }

  @Override
  public OptionalInt refusedColumn(SQLException failure, List<Column> columns) {
    String message = String.valueOf(failure.getMessage());
    int[] blamed =
        IntStream.range(0, columns.size()).filter(i -> blames(message, columns.get(i))).toArray();
    return blamed.length == 1 ? OptionalInt.of(blamed[0]) : OptionalInt.empty();
  }

  /** Messages say "column 'c'" or "column 't.c'", or name the collation that text did not fit. */
  private static boolean blames(String message, Column column) {
    String charset = MysqlTables.charsetOf(column);
    return Pattern.compile("column '([^']*\\.)?" + Pattern.quote(column.name()) + "'")
            .matcher(message)
            .find()
        || (!charset.isEmpty() && message.contains(" into " + charset + "_"));
  }
}
