package dev.isochron.database.definition;

import dev.isochron.database.table.TableName;
import dev.isochron.values.Copyable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A foreign key, as its database's catalog describes it. */
public final class ForeignKey extends Copyable<ForeignKey> implements Serializable {
  /** What happens to a row when the row that it refers to is deleted, or gets another key. */
  public enum Action {
    NO_ACTION,
    RESTRICT,
    CASCADE,
    SET_NULL,
    SET_DEFAULT;

    /** From its words in SQL, in any case. */
    public static Action of(String sql) {
      return valueOf(sql.toUpperCase(Locale.ROOT).replace(' ', '_'));
    }

    public String sql() {
      return name().replace('_', ' ');
    }

    /** False if it only refuses. */
    public boolean changesRows() {
      return this != NO_ACTION && this != RESTRICT;
    }
  }

  private final String name;
  private final TableName table;
  private final List<String> columns;
  private final TableName referencedTable;
  private final List<String> referencedColumns;
  private Action onDelete = Action.NO_ACTION;
  private Action onUpdate = Action.NO_ACTION;
  private boolean isDeferrable;
  private boolean isInitiallyDeferred;
  private boolean matchesFully;
  private boolean isValidated = true;
  private List<String> columnsSetOnDelete = Collections.emptyList();

  public ForeignKey(
      String name,
      TableName table,
      List<String> columns,
      TableName referencedTable,
      List<String> referencedColumns) {
    this.name = name;
    this.table = table;
    this.columns = new ArrayList<>(columns);
    this.referencedTable = referencedTable;
    this.referencedColumns = new ArrayList<>(referencedColumns);
  }

  public ForeignKey withActions(Action delete, Action update) {
    return copy(
        key -> {
          key.onDelete = delete;
          key.onUpdate = update;
        });
  }

  public ForeignKey deferrable(boolean deferrable, boolean initially) {
    return copy(
        key -> {
          key.isDeferrable = deferrable;
          key.isInitiallyDeferred = initially;
        });
  }

  public ForeignKey matchingFully(boolean fully) {
    return copy(key -> key.matchesFully = fully);
  }

  public ForeignKey validated(boolean validated) {
    return copy(key -> key.isValidated = validated);
  }

  public ForeignKey settingOnDelete(List<String> some) {
    return copy(key -> key.columnsSetOnDelete = new ArrayList<>(some));
  }

  public String name() {
    return name;
  }

  public TableName table() {
    return table;
  }

  public List<String> columns() {
    return columns;
  }

  public TableName referencedTable() {
    return referencedTable;
  }

  public List<String> referencedColumns() {
    return referencedColumns;
  }

  public Action onDelete() {
    return onDelete;
  }

  public Action onUpdate() {
    return onUpdate;
  }

  public boolean isDeferrable() {
    return isDeferrable;
  }

  public boolean isInitiallyDeferred() {
    return isInitiallyDeferred;
  }

  /** MATCH FULL: its columns are all NULL, or none is. */
  public boolean matchesFully() {
    return matchesFully;
  }

  /** False if rows from before the key may break it. */
  public boolean isValidated() {
    return isValidated;
  }

  /** The columns that SET NULL or SET DEFAULT is limited to; empty if it sets them all. */
  public List<String> columnsSetOnDelete() {
    return columnsSetOnDelete;
  }
}
