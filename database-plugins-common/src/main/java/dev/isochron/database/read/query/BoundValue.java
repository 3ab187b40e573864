package dev.isochron.database.read.query;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.table.Column;
import dev.isochron.fault.PropertyNames;
import java.io.Serializable;

/** A value in a condition, with the column whose mapping binds it. */
public final class BoundValue implements Serializable {
  final Column column;
  final String placeholder;
  final Serializable value;

  public BoundValue(Column column, TypeTable types, Object value) {
    this(column, mappingOf(column, types).placeholder(), (Serializable) value);
  }

  private BoundValue(Column column, String placeholder, Serializable value) {
    this.column = column;
    this.placeholder = placeholder;
    this.value = value;
  }

  public BoundValue at(Serializable other) {
    return new BoundValue(column, placeholder, other);
  }

  public static ColumnMapping<?> mappingOf(Column column, TypeTable types) {
    return types.require(column, PropertyNames.BOUNDING_QUERY);
  }

  public Column column() {
    return column;
  }

  public Serializable value() {
    return value;
  }
}
