package dev.isochron.database.ddl;

import dev.isochron.database.table.Column;
import dev.isochron.values.DataType;
import java.util.Optional;
import javax.annotation.Nullable;

/** A wider type for a column, another nullability, or both. */
public final class ColumnChange {
  private final Column column;
  @Nullable private final DataType type;
  private final boolean nullable;

  /** With no type, the column keeps its own. */
  public ColumnChange(Column column, @Nullable DataType type, boolean nullable) {
    this.column = column;
    this.type = type;
    this.nullable = nullable;
  }

  public Column column() {
    return column;
  }

  public Optional<DataType> type() {
    return Optional.ofNullable(type);
  }

  /** After the change. */
  public boolean isNullable() {
    return nullable;
  }

  public boolean changesNullability() {
    return nullable != column.isNullable();
  }

  /** Whether the column keeps its type, or has one whose name matches the regular expression. */
  public boolean widensOnly(String typeNames) {
    return type == null || column.typeName().matches(typeNames);
  }
}
