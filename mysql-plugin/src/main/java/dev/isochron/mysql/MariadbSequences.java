package dev.isochron.mysql;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.SequenceRules;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** MariaDB's sequences, as the defaults of columns. AUTO_INCREMENT moves by itself. */
final class MariadbSequences implements SequenceRules {
  /** The server prints the default with the sequence's name quoted in full. */
  private static final Pattern NEXT_VALUE =
      Pattern.compile("nextval\\((`(?:[^`]|``)+`\\.`(?:[^`]|``)+`)\\)");

  /** Quoted names, by column. */
  private static Map<String, String> of(Database database, Table table, List<Column> columns)
      throws SQLException {
    Map<String, String> sequences = new LinkedHashMap<>();
    if (MysqlServer.isMariadb(database.connection())) {
      for (String[] found :
          CatalogQuery.list(
              database.connection(),
              "SELECT column_name, column_default FROM information_schema.columns WHERE table_schema = ? AND table_name = ? AND column_default LIKE 'nextval(%'",
              table.name().parts(),
              row -> new String[] {row.getString(1), row.getString(2)})) {
        Matcher call = NEXT_VALUE.matcher(found[1]);
        if (call.matches() && Column.namesOf(columns).contains(found[0])) {
          sequences.put(found[0], call.group(1));
        }
      }
    }
    return sequences;
  }

  @Override
  public List<Column> numbered(Database database, Table table, List<Column> columns)
      throws SQLException {
    return of(database, table, columns).keySet().stream()
        .map(table::column)
        .collect(Collectors.toList());
  }

  /** An account that may insert into the table has the rights that SETVAL needs. */
  @Override
  public Optional<String> obstacle(Database database, Table table, List<Column> columns) {
    return Optional.empty();
  }

  /**
   * SETVAL ignores a value that the sequence has passed, in either direction. It takes only a
   * literal.
   */
  @Override
  public void advance(Database database, Table table, List<Column> columns) throws SQLException {
    for (Map.Entry<String, String> sequence : of(database, table, columns).entrySet()) {
      String column = database.identifiers().quote(sequence.getKey());
      for (long furthest :
          database.list(
              String.format(
                  "SELECT IF(increment < 0, low, high) FROM %s JOIN (SELECT MIN(%s) AS low, MAX(%2$s) AS high FROM %s) loaded ON high IS NOT NULL",
                  sequence.getValue(), column, database.rowsOf(table)),
              row -> row.getLong(1))) {
        database.list("SELECT SETVAL(" + sequence.getValue() + ", " + furthest + ")", row -> 1);
      }
    }
  }
}
