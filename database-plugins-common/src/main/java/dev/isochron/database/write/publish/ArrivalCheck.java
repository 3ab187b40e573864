package dev.isochron.database.write.publish;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.DigestSet;
import dev.isochron.database.sql.KeyJoin;
import dev.isochron.database.staging.RowRange;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.plan.Operation;
import dev.isochron.database.write.plan.RowErrors;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads staged rows back from their target, inside the transaction that has put them there. */
final class ArrivalCheck {
  private final Database database;
  private final WritePlan plan;
  private final List<Column> columns;
  private final List<Column> key;
  private final KeyJoin join;

  /** The columns are those that the rows fill. */
  ArrivalCheck(
      Database database, WritePlan plan, TableName staged, RowRange rows, List<Column> columns) {
    this.database = database;
    this.plan = plan;
    this.columns = columns;
    key =
        Column.namesOf(columns).containsAll(plan.key())
            ? plan.key().stream().map(plan.table()::column).collect(Collectors.toList())
            : Collections.emptyList();
    // A row whose key the database generates cannot be found by that key.
    String filter =
        rows.filter(database.identifiers())
            + key.stream()
                .map(
                    column ->
                        " AND " + database.identifiers().quote(column.name()) + " IS NOT NULL")
                .collect(Collectors.joining());
    join =
        new KeyJoin(
            database.identifiers(),
            plan.table().name(),
            database.rowsOf(plan.table()),
            staged,
            filter,
            Column.namesOf(key),
            Collections.emptyList());
  }

  void requireSameGeneratedValues() throws SQLException {
    List<Column> generated =
        columns.stream().filter(Column::isDerived).collect(Collectors.toList());
    List<Column> identity = new ArrayList<>(key.isEmpty() ? columns : key);
    if (key.isEmpty()) {
      identity.removeAll(generated);
    }
    if (!firstMissing(concat(generated, identity)).isPresent()) {
      return;
    }
    for (Column column : generated) {
      Optional<RowErrors> row = firstMissing(concat(Collections.singletonList(column), identity));
      if (row.isPresent()) {
        throw new FaultException(row.get().computedOtherwise(0));
      }
    }
    requireEveryRow();
  }

  /** A replace that updates rows must leave such a column alone, which is right if it agrees. */
  void requireSameIdentities() throws SQLException {
    for (Column column : columns) {
      if (column.has(Column.Trait.CANNOT_BE_UPDATED) && !key.contains(column)) {
        Optional<RowErrors> row = firstMissing(concat(Collections.singletonList(column), key));
        if (row.isPresent()) {
          throw new FaultException(row.get().numberedOtherwise(0));
        }
      }
    }
  }

  void requireEveryRow() throws SQLException {
    Optional<RowErrors> row = firstMissing(columns);
    if (row.isPresent()) {
      throw new FaultException(row.get().dropped());
    }
  }

  private static List<Column> concat(List<Column> first, List<Column> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().collect(Collectors.toList());
  }

  /**
   * The first staged row with no equal in the target, in these columns. It needs 8 bytes of memory
   * for each staged row.
   */
  private Optional<RowErrors> firstMissing(List<Column> compared) throws SQLException {
    String staged = join.stagedRows(plan.operation() == Operation.UPDATE);
    DigestScan scan = new DigestScan(database, plan, compared);
    DigestSet missing = scan.all(staged);
    scan.first(
        join.targetRows(),
        digest -> {
          missing.take(digest);
          return false;
        });
    return missing.isEmpty() ? Optional.empty() : scan.first(staged, missing::take);
  }
}
