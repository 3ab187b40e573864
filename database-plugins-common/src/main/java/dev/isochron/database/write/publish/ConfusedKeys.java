package dev.isochron.database.write.publish;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.DigestSet;
import dev.isochron.database.sql.KeyJoin;
import dev.isochron.database.staging.RowRange;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.plan.RowErrors;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.fault.FaultException;
import dev.isochron.values.Kind;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Finds a row that changes would reach by another spelling than its own. A source may hold both 'a'
 * and 'A', and a change of one must not take the other out of a target that ignores case.
 */
final class ConfusedKeys {
  /** Two values of these can be equal and still differ: in case, accents, padding or offset. */
  private static final List<Kind<?>> LOOSELY_EQUAL =
      Arrays.asList(Kind.TEXT, Kind.BYTES, Kind.OFFSET_INSTANT, Kind.ZONED_INSTANT);

  private ConfusedKeys() {}

  /** Before the target is changed. A key that was only respelled is staged in both spellings. */
  static void requireNone(Database database, WritePlan plan, TableName staged, RowRange keys)
      throws SQLException {
    List<Column> key = plan.key().stream().map(plan.table()::column).collect(Collectors.toList());
    if (keys.size() == 0 || key.stream().noneMatch(column -> isLoose(database, column))) {
      return;
    }
    KeyJoin join = TargetPreparation.joinByKey(database, plan, staged, keys);
    DigestScan scan = new DigestScan(database, plan, key);
    DigestSet spellings = scan.all(join.stagedRows(false));
    Optional<RowErrors> row = scan.first(join.foundKeys(), found -> !spellings.contains(found));
    if (row.isPresent()) {
      throw new FaultException(row.get().confusedKey());
    }
  }

  private static boolean isLoose(Database database, Column column) {
    return database
        .dialect()
        .types()
        .map(column)
        .filter(mapping -> LOOSELY_EQUAL.contains(mapping.kind()))
        .isPresent();
  }
}
