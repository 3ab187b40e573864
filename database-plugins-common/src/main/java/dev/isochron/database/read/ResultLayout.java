package dev.isochron.database.read;

import io.cdap.cdap.api.data.schema.Schema;
import java.io.Serializable;
import java.util.List;

/** Which column of the result feeds each field, and what names a row in an error. */
final class ResultLayout implements Serializable {
  private static final long serialVersionUID = 1L;

  final Schema schema;

  /** The result's labels, in order. */
  final List<String> labels;

  /** For each column of the result, how an error names its table. */
  final List<String> origins;

  /** For each field, its index in the result. */
  final int[] fieldColumns;

  /** The indexes in the result of the row's key. */
  final int[] keyColumns;

  ResultLayout(
      Schema schema,
      List<String> labels,
      List<String> origins,
      int[] fieldColumns,
      int[] keyColumns) {
    this.schema = schema;
    this.labels = labels;
    this.origins = origins;
    this.fieldColumns = fieldColumns;
    this.keyColumns = keyColumns;
  }
}
