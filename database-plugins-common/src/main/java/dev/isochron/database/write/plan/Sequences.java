package dev.isochron.database.write.plan;

import dev.isochron.database.dialect.ColumnSequence;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.Kind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Moves a table's identities and sequences past the loaded keys, so that its application can go on.
 */
public final class Sequences {
  private static final String TO_DO_WITHOUT = "{advanceSequences to false}";

  private Sequences() {}

  /** Before the load: gives the columns to advance afterwards, or fails if this account cannot. */
  static List<Column> check(Database database, Table table, List<Column> fed) {
    List<Column> numbers =
        fed.stream()
            .filter(column -> !column.isDerived() && isExactNumber(database, column))
            .collect(Collectors.toList());
    if (numbers.isEmpty()) {
      return numbers;
    }
    try {
      List<Column> numbered = new ArrayList<>();
      for (ColumnSequence sequence : find(database, table, numbers)) {
        Optional<String> obstacle = sequence.obstacle();
        if (obstacle.isPresent()) {
          throw new FaultException(
              "Table '"
                  + table.name()
                  + "' would give out the loaded keys again, because "
                  + obstacle.get()
                  + ".",
              "Set "
                  + TO_DO_WITHOUT
                  + " if nothing else inserts there, or else give the user any right that it lacks.",
              PropertyNames.ADVANCE_SEQUENCES);
        }
        numbered.add(table.column(sequence.column()));
      }
      return numbered;
    } catch (SQLException e) {
      throw database.failure(
          "Could not look up the table's sequences",
          e,
          "Let the user read the catalog, or set " + TO_DO_WITHOUT + ".",
          PropertyNames.ADVANCE_SEQUENCES);
    }
  }

  /** Runs after the commit, since Oracle and MariaDB commit when a sequence is altered. */
  public static void advance(DatabasePool pool, WritePlan plan) {
    if (plan.sequenceColumns.isEmpty()) {
      return;
    }
    try (Database database = pool.open()) {
      try {
        for (ColumnSequence sequence : find(database, plan.table, plan.sequenceColumns)) {
          sequence.advance();
        }
        database.session().commit();
      } catch (SQLException e) {
        throw database.failure(
            "The rows were loaded, but the sequences of table '"
                + plan.table.name()
                + "' could not be moved past them",
            e,
            "Move them yourself, and do not load the rows again.");
      }
    }
  }

  private static boolean isExactNumber(Database database, Column column) {
    Kind<?> kind = database.dialect().types().map(column).map(ColumnMapping::kind).orElse(null);
    return kind == Kind.INTEGER || kind == Kind.DECIMAL;
  }

  private static List<ColumnSequence> find(Database database, Table table, List<Column> columns)
      throws SQLException {
    List<String> names = Column.namesOf(columns);
    return database.dialect().sequences().find(database, table).stream()
        .filter(sequence -> names.contains(sequence.column()))
        .collect(Collectors.toList());
  }
}
