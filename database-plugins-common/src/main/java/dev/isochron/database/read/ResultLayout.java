package dev.isochron.database.read;

import dev.isochron.database.table.Column;
import dev.isochron.values.Field;
import java.io.Serializable;
import java.util.List;

/** Which column of the result feeds each field, and what names a row in an error. */
final class ResultLayout implements Serializable {
  /** The result's columns, as the database described them before the query ran. */
  final List<Column> columns;

  /** For each column of the result, how an error names its table. */
  final List<String> origins;

  final List<Field> fields;

  /** For each field, its index in the result. */
  final int[] fieldColumns;

  /** The indexes in the result of the row's key. */
  final int[] keyColumns;

  ResultLayout(
      List<Column> columns,
      List<String> origins,
      List<Field> fields,
      int[] fieldColumns,
      int[] keyColumns) {
    this.columns = columns;
    this.origins = origins;
    this.fields = fields;
    this.fieldColumns = fieldColumns;
    this.keyColumns = keyColumns;
  }
}
