package dev.isochron.cli.copy;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.verify.OpenTable;
import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ResultRow;
import dev.isochron.database.read.RowReader;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.fault.MessageText;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import dev.isochron.values.Names;
import dev.isochron.values.PartitionExpression;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Stops a copy that would keep a timestamp's instant and drop its offset, which no stage takes for
 * a loss.
 */
public final class OffsetCheck {
  private OffsetCheck() {}

  /** Whether the table has a column with offsets. */
  public static boolean applies(Database from, Table source) {
    return source.columns().stream().anyMatch(column -> hasOffsets(from, column));
  }

  private static boolean hasOffsets(Database database, Column column) {
    return hasFamily(database, column, Set.of(Kind.OFFSET_INSTANT));
  }

  /** A failure cuts the source's connection. */
  public static void ofTable(Database from, Database to, TableCopy copy) {
    Optional<Table> target = new TableCatalog(to).find(null, copy.target());
    requireKept(
        from,
        copy.source(),
        column ->
            target
                .map(table -> keeps(to, table, column))
                .orElseGet(() -> wouldKeep(to, column, copy)));
  }

  /** A file set keeps them as text, in any field but its partition's. */
  public static void ofDataset(
      Database from, TableCopy copy, List<PartitionExpression> partitioning) {
    requireKept(
        from,
        copy.source(),
        column ->
            partitioning.stream()
                .map(PartitionExpression::field)
                .noneMatch(column.name()::equalsIgnoreCase));
  }

  private static boolean keeps(Database to, Table target, Column column) {
    return Names.find(column.name(), target.columnNames()).stream()
        .mapToObj(target.columns()::get)
        .allMatch(own -> hasFamily(to, own, Set.of(Kind.OFFSET_INSTANT, Kind.TEXT)));
  }

  private static boolean wouldKeep(Database to, Column column, TableCopy copy) {
    boolean isKey = copy.key().stream().anyMatch(column.name()::equalsIgnoreCase);
    try {
      return to.ddl().types().nearest(DataType.of(Kind.OFFSET_INSTANT), isKey).kind()
          == Kind.OFFSET_INSTANT;
    } catch (SQLException e) {
      throw to.failure(
          "Could not work out table " + copy.target(), e, "Let the user read the catalog.");
    }
  }

  /**
   * Reads the columns with offsets that the target would not keep, up to the first value that is
   * not in UTC.
   */
  private static void requireKept(Database database, Table table, Predicate<Column> keepsOffset) {
    List<String> names =
        table.columns().stream()
            .filter(column -> hasOffsets(database, column) && !keepsOffset.test(column))
            .map(Column::name)
            .toList();
    if (names.isEmpty()) {
      return;
    }
    try (RowReader reader = new OpenTable(database, table).read(names)) {
      for (ResultRow row = reader.next(); row != null; row = reader.next()) {
        for (int i = 0; i < names.size(); i++) {
          if (row.get(i) instanceof Temporal time
              && !ZoneOffset.from(time).equals(ZoneOffset.UTC)) {
            throw new CliException(
                "Column %s has the value %s, whose offset the target cannot keep. Give the target a text column for it, or keep only the instants with --on-precision-loss truncate."
                    .formatted(MessageText.name(names.get(i)), MessageText.value(time.toString())));
          }
        }
      }
    }
  }

  private static boolean hasFamily(Database database, Column column, Set<Kind<?>> families) {
    return database
        .dialect()
        .types()
        .portableType(column)
        .filter(type -> families.contains(type.kind()))
        .isPresent();
  }
}
