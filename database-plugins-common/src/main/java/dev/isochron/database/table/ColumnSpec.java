package dev.isochron.database.table;

import dev.isochron.values.DataType;
import java.util.Optional;
import javax.annotation.Nullable;

/** A column that is to be made. */
public final class ColumnSpec {
  private final String name;
  private final DataType type;
  private final boolean nullable;
  @Nullable private final String declaration;

  public ColumnSpec(String name, DataType type, boolean nullable) {
    this(name, type, nullable, null);
  }

  private ColumnSpec(String name, DataType type, boolean nullable, @Nullable String declaration) {
    this.name = name;
    this.type = type;
    this.nullable = nullable;
    this.declaration = declaration;
  }

  public String name() {
    return name;
  }

  public DataType type() {
    return type;
  }

  public boolean isNullable() {
    return nullable;
  }

  /** The database's own type, where that is to stand instead of the usual one. */
  public Optional<String> declaration() {
    return Optional.ofNullable(declaration);
  }

  public ColumnSpec named(String other) {
    return new ColumnSpec(other, type, nullable, declaration);
  }

  public ColumnSpec typed(DataType other) {
    return new ColumnSpec(name, other, nullable, declaration);
  }

  public ColumnSpec nullable(boolean other) {
    return new ColumnSpec(name, type, other, declaration);
  }

  /** The text goes into SQL as it is. */
  public ColumnSpec declared(@Nullable String sql) {
    return new ColumnSpec(name, type, nullable, sql);
  }
}
