package dev.isochron.transfer.copy;

import static java.util.stream.Collectors.toList;

import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ResultRow;
import dev.isochron.database.read.RowReader;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.transfer.compare.OpenTable;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import dev.isochron.values.Names;
import dev.isochron.values.PartitionExpression;
import dev.isochron.values.ValueRules;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Stops a copy that would keep a timestamp's instant and drop its offset, which a load allows. */
public final class OffsetCheck {
  private OffsetCheck() {}

  /** Whether the source has a column with offsets, and the user has not agreed to lose them. */
  public static boolean applies(Database from, TableCopy copy) {
    return Stream.of(copy.options.readRules, copy.options.loadRules)
            .noneMatch(ValueRules::truncates)
        && copy.source.columns().stream().anyMatch(column -> hasOffsets(from, column));
  }

  /** A failure cuts the source's connection. */
  public static void ofTable(Database from, Database to, TableCopy copy) {
    Table target = new TableCatalog(to).find(null, copy.target).orElse(null);
    requireKept(
        from,
        copy.source,
        name -> target == null ? wouldKeep(to, name, copy) : keeps(to, target, name));
  }

  /** A file set keeps offsets as text, in any field but its partition's. */
  public static void ofDataset(Database from, TableCopy copy) {
    List<PartitionExpression> partitioning = copy.options.partitioning;
    requireKept(
        from,
        copy.source,
        name -> partitioning.stream().noneMatch(part -> part.field().equalsIgnoreCase(name)));
  }

  private static boolean keeps(Database to, Table target, String name) {
    OptionalInt index = Names.find(name, target.columnNames());
    if (!index.isPresent()) {
      return true;
    }
    Column column = target.columns().get(index.getAsInt());
    return hasOffsets(to, column) || hasKind(to, column, Kind.TEXT);
  }

  private static boolean wouldKeep(Database to, String name, TableCopy copy) {
    boolean isKey = copy.key().stream().anyMatch(name::equalsIgnoreCase);
    try {
      DataType nearest = to.ddl().types().nearest(DataType.of(Kind.OFFSET_INSTANT), isKey);
      return nearest.kind() == Kind.OFFSET_INSTANT;
    } catch (SQLException e) {
      throw to.failure(
          "Could not work out table " + copy.target, e, "Let the user read the catalog.");
    }
  }

  /** Reads the columns whose offsets would be lost, and fails at the first value not in UTC. */
  private static void requireKept(Database database, Table table, Predicate<String> keepsOffset) {
    List<String> names =
        table.columns().stream()
            .filter(column -> hasOffsets(database, column))
            .map(Column::name)
            .filter(keepsOffset.negate())
            .collect(toList());
    if (names.isEmpty()) {
      return;
    }
    try (RowReader reader = new OpenTable(database, table).read(names)) {
      for (ResultRow row = reader.next(); row != null; row = reader.next()) {
        for (int i = 0; i < names.size(); i++) {
          Object value = row.get(i);
          if (value instanceof Temporal
              && ZoneOffset.from((Temporal) value).getTotalSeconds() != 0) {
            throw lostOffset(names.get(i), value);
          }
        }
      }
    }
  }

  private static FaultException lostOffset(String column, Object value) {
    String problem =
        String.format(
            "Column %s has the value %s, whose offset the target cannot keep.",
            MessageText.name(column), MessageText.value(value.toString()));
    String remedy =
        "Give the target a text column for it, or keep only the instants with {onPrecisionLoss=truncate}.";
    return new FaultException(Fault.of(problem, remedy).in(Category.DATA));
  }

  private static boolean hasOffsets(Database database, Column column) {
    return hasKind(database, column, Kind.OFFSET_INSTANT);
  }

  private static boolean hasKind(Database database, Column column, Kind<?> kind) {
    Optional<DataType> type = database.dialect().types().portableType(column);
    return type.isPresent() && type.get().kind() == kind;
  }
}
