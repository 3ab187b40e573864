package dev.isochron.database.table;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import javax.annotation.Nullable;

/** A table's name with whatever qualifies it, outermost first, each part unquoted. */
public final class TableName implements Serializable {
  private final List<String> parts;

  public TableName(List<String> parts) {
    this.parts = Collections.unmodifiableList(new ArrayList<>(parts));
  }

  public static TableName of(String... parts) {
    return new TableName(Arrays.asList(parts));
  }

  public List<String> parts() {
    return parts;
  }

  public String table() {
    return parts.get(parts.size() - 1);
  }

  /** The part just before the table's own name. */
  @Nullable
  public String schema() {
    return parts.size() < 2 ? null : parts.get(parts.size() - 2);
  }

  @Nullable
  public String catalog() {
    return parts.size() < 3 ? null : parts.get(parts.size() - 3);
  }

  /** The parts before the table's own name. */
  public List<String> qualifier() {
    return parts.subList(0, parts.size() - 1);
  }

  /** Another table in the same schema. */
  public TableName sibling(String name) {
    List<String> other = new ArrayList<>(qualifier());
    other.add(name);
    return new TableName(other);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TableName && parts.equals(((TableName) other).parts);
  }

  @Override
  public int hashCode() {
    return parts.hashCode();
  }

  @Override
  public String toString() {
    return String.join(".", parts);
  }
}
