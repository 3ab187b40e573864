package dev.isochron.database.write.publish;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.staging.RowRange;
import dev.isochron.database.staging.StagedPart;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.send.NativeUpsert;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Replaces the rows of staged keys by the database's own upsert, which spares the indexes whose
 * values stay. It is only a faster way than deleting and inserting them.
 */
final class InPlaceReplace {
  private InPlaceReplace() {}

  /** False, with nothing changed, if that does not suit the table, or fails. */
  static boolean tryToRun(
      Database database, WritePlan replace, TableName staged, List<StagedPart> rows)
      throws SQLException {
    WritePlan plan = replace.upsertingInstead();
    List<StagedMerge> merges = StagedMerge.of(database, plan, staged, rows);
    if (merges.size() != 1 || !setsEveryColumn(plan, rows.get(0))) {
      return false;
    }
    StagedMerge merge = merges.get(0);
    NativeUpsert upsert = merge.nativeUpsert().orElse(null);
    if (upsert == null
        || (!upsert.rules().refusesRepeatedKeys()
            && new StagedRow(database, plan, staged).repeatedKey(RowRange.of(rows)).isPresent())) {
      return false;
    }
    return merge.tryToUpsert(upsert, upsert.rules().prefersMerge(database.connection()));
  }

  /** An update would keep the value of any other, where a new row gets the default or its own. */
  private static boolean setsEveryColumn(WritePlan plan, StagedPart part) {
    List<Column> columns = plan.table().columns();
    return IntStream.range(0, columns.size())
            .allMatch(i -> part.columns().get(i) || columns.get(i).isDerived())
        && columns.stream()
            .allMatch(each -> plan.isKey(each) || !each.has(Column.Trait.CANNOT_BE_UPDATED));
  }
}
