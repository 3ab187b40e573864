package dev.isochron.database.write.send;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.table.Column;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** A column, its mapping, and the place of its value in a row. */
public final class BoundColumn {
  final Column column;
  final ColumnMapping<?> mapping;
  final int index;

  public BoundColumn(Column column, ColumnMapping<?> mapping, int index) {
    this.column = column;
    this.mapping = mapping;
    this.index = index;
  }

  void bind(PreparedStatement statement, int position, Object[] row) throws SQLException {
    if (row[index] == null) {
      mapping.bindNull(statement, position, column);
    } else {
      mapping.bind(statement, position, row[index]);
    }
  }

  public static List<Column> columnsOf(List<BoundColumn> bound) {
    return bound.stream().map(each -> each.column).collect(Collectors.toList());
  }

  /** As in {@code (?, CAST(? AS date))}. */
  static String tupleOf(List<BoundColumn> bound) {
    return bound.stream()
        .map(each -> each.mapping.placeholder())
        .collect(Collectors.joining(", ", "(", ")"));
  }

  public Column column() {
    return column;
  }

  public ColumnMapping<?> mapping() {
    return mapping;
  }

  public int index() {
    return index;
  }
}
