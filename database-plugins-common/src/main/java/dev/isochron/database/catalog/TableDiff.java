package dev.isochron.database.catalog;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.ColumnSpec;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableSpec;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import dev.isochron.values.Names;
import dev.isochron.values.PartitionExpression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Compares an existing table with the one that was asked for. */
final class TableDiff {
  private TableDiff() {}

  /** Each completes "The table ...". Sort order and properties are not compared. */
  static List<String> of(Database database, Table table, TableSpec wanted) {
    List<String> found = new ArrayList<>();
    for (ColumnSpec spec : wanted.columns()) {
      OptionalInt index = Names.find(spec.name(), table.columnNames());
      if (!index.isPresent()) {
        found.add("has no column '" + spec.name() + "'");
        continue;
      }
      Column column = table.columns().get(index.getAsInt());
      if (!suits(database, column, spec.type())) {
        found.add(
            "has "
                + column.declaration()
                + " in column '"
                + column.name()
                + "', which does not hold "
                + spec.type());
      } else if (spec.isNullable() && !column.isNullable()) {
        found.add("takes no NULL in column '" + column.name() + "'");
      }
    }
    if (!wanted.key().isEmpty()
        && !wanted.key().toString().equalsIgnoreCase(table.key().toString())) {
      found.add("has the key " + table.key() + ", not " + wanted.key());
    }
    String asked = PartitionExpression.format(wanted.partitioning());
    if (!asked.isEmpty()
        && database.ddl().partitions().isPresent()
        && !asked.equalsIgnoreCase(
            PartitionExpression.format(
                new Partitioning(database).of(table, wanted.partitioning())))) {
      found.add("is not partitioned by " + asked);
    }
    return found;
  }

  /**
   * A column of another kind will do if it takes the values, as where a number stands for a
   * boolean. Lengths are not compared.
   */
  private static boolean suits(Database database, Column column, DataType wanted) {
    Optional<DataType> type = database.dialect().types().portableType(column);
    return type.isPresent()
        && (type.get().kind().hasLength() || !Widening.toHold(type.get(), wanted).isPresent())
        && Widening.canWrite(database, column, fieldFor(wanted));
  }

  /** The types that CDAP lacks arrive as text. */
  private static DataType fieldFor(DataType type) {
    Kind<?> kind = type.kind();
    return kind.isTextual()
            || Arrays.asList(Kind.OFFSET_TIME, Kind.OFFSET_INSTANT, Kind.INTERVAL).contains(kind)
        ? DataType.of(Kind.TEXT)
        : type;
  }
}
