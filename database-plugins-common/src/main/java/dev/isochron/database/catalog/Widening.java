package dev.isochron.database.catalog;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Column;
import dev.isochron.values.DataType;
import java.util.Optional;

/** When a column is too narrow for a field. */
final class Widening {
  private Widening() {}

  /**
   * Empty if the column is wide enough, or of another sort altogether. A field with no length, as
   * all of CDAP's are, says nothing about the column's.
   */
  static Optional<DataType> toHold(DataType column, DataType field) {
    if (column.kind().hasLength() && field.size() == 0) {
      return Optional.empty();
    }
    // A wall clock stays a wall clock, and an instant an instant.
    boolean areMoments = column.kind().hasDayAndTime() && field.kind().hasDayAndTime();
    return column
        .unionWith(areMoments ? DataType.of(column.kind(), field.size()) : field)
        .filter(union -> !union.equals(column));
  }

  /** Whether the column can take values of this type, by any conversion. */
  static boolean canWrite(Database database, Column column, DataType type) {
    return database.dialect().types().map(column).filter(each -> each.canWrite(type)).isPresent();
  }
}
