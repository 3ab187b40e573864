package dev.isochron.database.definition;

import dev.isochron.database.table.TableName;
import java.io.Serializable;
import java.util.Optional;
import javax.annotation.Nullable;

/** Something of the source that a copy does not get, or does not get exactly. */
public final class LeftBehind implements Serializable {
  private final String kind;
  private final String name;
  @Nullable private final TableName table;
  private final String reason;

  public LeftBehind(String kind, String name, @Nullable TableName table, String reason) {
    this.kind = kind;
    this.name = name;
    this.table = table;
    this.reason = reason;
  }

  /** In lower case, such as "view", "index" or "default". */
  public String kind() {
    return kind;
  }

  /** Its name in the source, or that of its column. */
  public String name() {
    return name;
  }

  /** The source table that it belongs to. */
  public Optional<TableName> table() {
    return Optional.ofNullable(table);
  }

  /** A phrase with no full stop. */
  public String reason() {
    return reason;
  }

  @Override
  public String toString() {
    return kind + " " + name + (table == null ? "" : " of " + table) + ": " + reason;
  }
}
