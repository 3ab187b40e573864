package dev.isochron.mysql;

import dev.isochron.database.ddl.ColumnChange;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.TableName;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A column's definition as the server shows it. MODIFY drops whatever it does not say again. */
final class MysqlDefinition {
  private static final Pattern OPTIONS =
      Pattern.compile(
          "(?<charset>(?: CHARACTER SET \\w+)?(?: COLLATE \\w+)?)(?: NOT NULL| NULL)?(?: DEFAULT NULL)?(?<rest>.*?)(?<comment> COMMENT '(?:[^']|'')*+')?,?");
  private static final Pattern NOW =
      Pattern.compile(
          "(?i)(DEFAULT|ON UPDATE) current_timestamp(\\(\\d?\\))?(?=(?:[^']*+'[^']*+')*+[^']*+$)");

  private MysqlDefinition() {}

  /**
   * All that follows the name, with the new type. Empty if the server's own text might not mean
   * what the column is.
   */
  static Optional<String> restated(
      Database database, TableName table, ColumnChange change, String type) throws SQLException {
    Column column = change.column();
    Matcher options =
        optionsOf(database, table, column)
            .map(OPTIONS::matcher)
            .filter(Matcher::matches)
            .orElse(null);
    if (options == null) {
      return Optional.empty();
    }
    String rest = options.group("rest");
    String comment = Objects.toString(options.group("comment"), "");
    // A character of four bytes is shown as a question mark, and escapes are shown whatever the
    // mode.
    if ((column.declaration() + rest).contains("?")
        || ((column.declaration() + rest + comment).contains("\\")
            && !MysqlServer.readsEscapes(database.connection()))) {
      return Optional.empty();
    }
    if (change.type().filter(wider -> wider.kind().hasDayAndTime()).isPresent()) {
      rest =
          NOW.matcher(rest).replaceAll("$1 CURRENT_TIMESTAMP(" + change.type().get().size() + ")");
    }
    return Optional.of(
        type
            + options.group("charset")
            + (change.isNullable() ? " NULL" : " NOT NULL")
            + rest
            + comment);
  }

  /**
   * The rest of the column's line, after its type. The session's modes decide how names are quoted.
   */
  private static Optional<String> optionsOf(Database database, TableName table, Column column)
      throws SQLException {
    Identifiers names = database.identifiers();
    String shown =
        CatalogQuery.first(
            database.connection(),
            "SHOW CREATE TABLE " + names.quote(table),
            row -> row.getString(2));
    for (String name :
        Arrays.asList(
            names.quote(column.name()),
            '"' + column.name().replace("\"", "\"\"") + '"',
            column.name())) {
      String start = "\n  " + name + " " + column.declaration();
      int at = shown.indexOf(start);
      if (at >= 0) {
        return Optional.of(
            shown.substring(at + start.length(), shown.indexOf('\n', at + start.length())));
      }
    }
    return Optional.empty();
  }
}
