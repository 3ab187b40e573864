package dev.isochron.mysql.binlog;

import dev.isochron.database.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A table whose events matter: one that is followed, or one whose changes cascade into such. */
final class WatchedTable {
  final Table table;
  final boolean isFollowed;

  /** The foreign keys of watched tables that refer to it and have an action. */
  final List<Cascade> cascades = new ArrayList<>();

  /** Whether the account cannot see enough of its columns to find one in a logged row. */
  boolean hidesColumns;

  WatchedTable(Table table, boolean isFollowed) {
    this.table = table;
    this.isFollowed = isFollowed;
  }

  /** The columns' places in a row. The server ignores the case of their names. */
  BitSet placesOf(List<String> names) {
    BitSet places = new BitSet();
    for (int i = 0; i < table.columns().size(); i++) {
      String name = table.columns().get(i).name();
      places.set(i, names.stream().anyMatch(name::equalsIgnoreCase));
    }
    return places;
  }

  /** Whether the cascade goes by just this table's key, of one column, which the log decodes. */
  boolean isReferredToByKey(Cascade cascade) {
    return isFollowed
        && table.key().size() == 1
        && cascade.parentColumns.equals(placesOf(table.key()))
        && cascade.childColumns.cardinality() == 1;
  }

  /** What a foreign key does to its table's rows when the row that they refer to changes. */
  enum Action {
    NONE,
    DELETE,
    UPDATE
  }

  /** A foreign key, seen from the table that it refers to. */
  static final class Cascade {
    final WatchedTable child;
    final BitSet childColumns;
    final BitSet parentColumns;
    final Action onDelete;
    final Action onUpdate;

    Cascade(
        WatchedTable child,
        BitSet childColumns,
        BitSet parentColumns,
        Action onDelete,
        Action onUpdate) {
      this.child = child;
      this.childColumns = childColumns;
      this.parentColumns = parentColumns;
      this.onDelete = onDelete;
      this.onUpdate = onUpdate;
    }
  }
}
