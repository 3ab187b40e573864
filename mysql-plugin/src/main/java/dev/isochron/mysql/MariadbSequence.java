package dev.isochron.mysql;

import dev.isochron.database.dialect.ColumnSequence;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Table;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A MariaDB sequence that is a column's default. An account that may insert into the table may also
 * move it. AUTO_INCREMENT moves by itself.
 */
final class MariadbSequence extends ColumnSequence {
  /** The server prints the default with the sequence's name quoted in full. */
  private static final Pattern NEXT_VALUE =
      Pattern.compile("nextval\\((`(?:[^`]|``)+`\\.`(?:[^`]|``)+`)\\)");

  private static final String DEFAULTS =
      "SELECT column_name, column_default FROM information_schema.columns WHERE table_schema = ? AND table_name = ? AND column_default LIKE 'nextval(%'";

  private final String quotedName;

  private MariadbSequence(Database database, Table table, String column, String quotedName) {
    super(database, table, column);
    this.quotedName = quotedName;
  }

  static List<MariadbSequence> find(Database database, Table table) throws SQLException {
    if (!MysqlServer.isMariadb(database.connection())) {
      return Collections.emptyList();
    }
    return CatalogQuery.listPresent(
        database.connection(),
        DEFAULTS,
        table.name().parts(),
        row -> {
          Matcher call = NEXT_VALUE.matcher(row.getString(2));
          return call.matches()
              ? Optional.of(new MariadbSequence(database, table, row.getString(1), call.group(1)))
              : Optional.empty();
        });
  }

  /** SETVAL takes only a literal, and ignores a value that the sequence has passed. */
  @Override
  public void advance() throws SQLException {
    String sql =
        String.format(
            "SELECT IF(increment < 0, low, high) FROM %s JOIN (SELECT MIN(%s) AS low, MAX(%2$s) AS high FROM %s) loaded ON high IS NOT NULL",
            quotedName, database.identifiers().quote(column), database.rowsOf(table));
    for (long furthest : database.list(sql, row -> row.getLong(1))) {
      database.list("SELECT SETVAL(" + quotedName + ", " + furthest + ")", row -> 1);
    }
  }
}
