package dev.isochron.database.read;

import dev.isochron.database.table.Column;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.Serializable;
import java.util.List;

/** Which column of the result feeds each field, and what names a row in an error. */
public final class ResultLayout implements Serializable {
  private static final long serialVersionUID = 1L;

  final Schema schema;

  /** The result's columns, as the database described them before the query ran. */
  final List<Column> columns;

  /** For each column of the result, how an error names its table. */
  final List<String> origins;

  /** For each field, its index in the result. */
  final int[] fieldColumns;

  /** The indexes in the result of the row's key. */
  final int[] keyColumns;

  ResultLayout(
      Schema schema,
      List<Column> columns,
      List<String> origins,
      int[] fieldColumns,
      int[] keyColumns) {
    this.schema = schema;
    this.columns = columns;
    this.origins = origins;
    this.fieldColumns = fieldColumns;
    this.keyColumns = keyColumns;
  }

  public Schema schema() {
    return schema;
  }

  public List<Column> columns() {
    return columns;
  }

  public List<String> origins() {
    return origins;
  }

  public int[] fieldColumns() {
    return fieldColumns;
  }

  public int[] keyColumns() {
    return keyColumns;
  }
}
