package dev.isochron.mssql;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows in the shape of the driver's {@code ISQLServerBulkData}, whose columns count from 1. */
final class BulkRows implements InvocationHandler {
  private final List<BulkField> fields;
  private final List<Object[]> rows;
  private int current = -1;

  BulkRows(List<BulkField> fields, List<Object[]> rows) {
    this.fields = fields;
    this.rows = rows;
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments)
      throws ReflectiveOperationException {
    switch (method.getName()) {
      case "next":
        return ++current < rows.size();
      case "getRowData":
        return converted(rows.get(current));
      case "getColumnOrdinals":
        return IntStream.rangeClosed(1, fields.size())
            .boxed()
            .collect(Collectors.toCollection(TreeSet::new));
      case "getColumnName":
        return field(arguments).name;
      case "getColumnType":
        return field(arguments).jdbcType;
      case "getPrecision":
        return field(arguments).precision;
      case "getScale":
        return field(arguments).scale;
      default:
        // The methods of every object.
        return method.invoke(this, arguments);
    }
  }

  private BulkField field(Object[] arguments) {
    return fields.get((Integer) arguments[0] - 1);
  }

  private Object[] converted(Object[] row) {
    Object[] values = new Object[row.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = row[i] == null ? null : fields.get(i).conversion.apply(row[i]);
    }
    return values;
  }
}
