package dev.isochron.database.table;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import javax.annotation.Nullable;

/** A table's name with whatever qualifies it, outermost first, each part unquoted. */
public final class TableName implements Serializable {
  private static final long serialVersionUID = 1L;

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

  @Override
  public String toString() {
    return String.join(".", parts);
  }
}
