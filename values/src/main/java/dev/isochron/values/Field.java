package dev.isochron.values;

import java.io.Serializable;
import java.util.Objects;
import javax.annotation.Nullable;

/** A named place in a row, or in a nested type. */
public final class Field implements Serializable {
  private final String name;
  private final DataType type;
  private final boolean nullable;
  private final String typeName;

  public Field(String name, DataType type, boolean nullable) {
    this(name, type, nullable, type.toString());
  }

  public Field(String name, DataType type, boolean nullable, String typeName) {
    this.name = name;
    this.type = type;
    this.nullable = nullable;
    this.typeName = typeName;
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

  /** The type as its user knows it, for errors. */
  public String typeName() {
    return typeName;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Field)) {
      return false;
    }
    Field field = (Field) other;
    return name.equals(field.name) && type.equals(field.type) && nullable == field.nullable;
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, type, nullable);
  }

  @Override
  public String toString() {
    return name + " " + type;
  }
}
