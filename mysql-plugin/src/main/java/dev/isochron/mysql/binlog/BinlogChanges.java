package dev.isochron.mysql.binlog;

import com.github.shyiko.mysql.binlog.io.ByteArrayInputStream;
import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.mysql.binlog.WatchedTable.Action;
import dev.isochron.mysql.binlog.WatchedTable.Cascade;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Tells a listener what each event means for the followed tables. */
final class BinlogChanges {
  private static final int TABLE_ID = 6;

  private final Map<TableName, WatchedTable> watched;
  private final boolean foldsNames;
  private final ChangeLog.Listener listener;

  /** The current transaction's watched tables, by the ids that its events use. */
  private final Map<Long, LoggedTable> maps = new HashMap<>();

  private final Map<WatchedTable, LoggedTable> lastMaps = new HashMap<>();
  private final Set<WatchedTable> wholly = new HashSet<>();
  private final Set<Cascade> deleting = new HashSet<>();
  private final Set<Cascade> updating = new HashSet<>();

  BinlogChanges(
      Map<TableName, WatchedTable> watched, boolean foldsNames, ChangeLog.Listener listener) {
    this.watched = watched;
    this.foldsNames = foldsNames;
    this.listener = listener;
  }

  void anything(String reason) {
    watched.values().forEach(table -> wholly(table, reason));
  }

  void statement(LoggedStatement statement) {
    if (statement.mayChangeAnything()) {
      anything("a session logged a change as a statement, which does not say what rows it changed");
    } else if (statement.redefinesTables()) {
      for (WatchedTable each : watched.values()) {
        TableName name = each.table.name();
        if (statement.mayName(Objects.requireNonNull(name.schema()), name.table())) {
          unknown(each, "a statement such as ALTER or TRUNCATE named " + name);
        }
      }
    }
  }

  void forgetMaps() {
    maps.clear();
  }

  void map(BinlogEvents event) throws IOException {
    ByteArrayInputStream fields = event.fields();
    long id = fields.readLong(TABLE_ID);
    fields.readInteger(Short.BYTES);
    TableName name = TableName.of(name(fields), name(fields));
    WatchedTable table = watched.get(WatchedTables.asLogged(name, foldsNames));
    maps.remove(id);
    if (table == null) {
      return;
    }
    byte[] types = fields.read(fields.readPackedInteger());
    byte[] metadata = fields.read(fields.readPackedInteger());
    LoggedTable logged = lastMaps.get(table);
    try {
      if (logged == null || !logged.isMappedAs(types, metadata)) {
        logged = new LoggedTable(table, types, metadata);
        lastMaps.put(table, logged);
      }
      maps.put(id, logged);
    } catch (UndecodableRowException e) {
      undecodable(table, e);
    }
  }

  private static String name(ByteArrayInputStream fields) throws IOException {
    int length = fields.read();
    return new String(fields.read(length + 1), 0, length, StandardCharsets.UTF_8);
  }

  /** False if it is not an event of rows. */
  boolean rows(BinlogEvents event) throws IOException {
    Optional<RowsEvent.Format> format = RowsEvent.Format.of(event.type());
    if (!format.isPresent()) {
      return false;
    }
    LoggedTable logged = maps.isEmpty() ? null : maps.get(event.fields().readLong(TABLE_ID));
    if (logged == null) {
      return true;
    }
    WatchedTable table = logged.watched;
    boolean needsKeys = table.isFollowed && !wholly.contains(table);
    List<Cascade> byKey = format.get().deletes() ? deletedRows(table) : Collections.emptyList();
    if (needsKeys || !byKey.isEmpty() || (format.get().updates() && !table.cascades.isEmpty())) {
      try {
        tell(new RowsEvent(logged, format.get(), event), table, needsKeys, byKey);
      } catch (UndecodableRowException e) {
        undecodable(table, e);
      }
    }
    return true;
  }

  /** Gives the cascades whose first step can be told by the deleted rows' keys. */
  private List<Cascade> deletedRows(WatchedTable table) {
    List<Cascade> byKey = new ArrayList<>();
    for (Cascade cascade : table.cascades) {
      if (cascade.onDelete != Action.NONE && table.isReferredToByKey(cascade)) {
        byKey.add(cascade);
        passOn(cascade, cascade.onDelete, cascadeFrom(table));
      } else {
        act(cascade, cascade.onDelete, cascadeFrom(table));
      }
    }
    return byKey;
  }

  private void tell(RowsEvent rows, WatchedTable table, boolean needsKeys, List<Cascade> byKey)
      throws UndecodableRowException {
    String reason = cascadeFrom(table);
    while (rows.next()) {
      for (Cascade cascade : byKey) {
        if (cascade.child.isFollowed && !wholly.contains(cascade.child)) {
          Table child = cascade.child.table;
          String column = child.columns().get(cascade.childColumns.nextSetBit(0)).name();
          listener.cascaded(child, column, rows.keys().get(0)[0], reason);
        }
      }
      if (needsKeys) {
        for (Object[] key : rows.keys()) {
          listener.changed(table.table, key);
        }
      }
      for (Cascade cascade : table.cascades) {
        if (cascade.onUpdate != Action.NONE && rows.mayUpdate(cascade.parentColumns)) {
          act(cascade, cascade.onUpdate, reason);
        }
      }
    }
  }

  private static String cascadeFrom(WatchedTable table) {
    return table.cascades.isEmpty()
        ? ""
        : "a change in "
            + table.table.name()
            + " can cascade into it, which the binary log does not record";
  }

  private void act(Cascade cascade, Action action, String reason) {
    if (action == Action.NONE || !(action == Action.DELETE ? deleting : updating).add(cascade)) {
      return;
    }
    wholly(cascade.child, reason);
    passOn(cascade, action, reason);
  }

  /** To the tables that refer to the cascade's child. */
  private void passOn(Cascade cascade, Action action, String reason) {
    for (Cascade onward : cascade.child.cascades) {
      if (action == Action.DELETE) {
        act(onward, onward.onDelete, reason);
      } else if (onward.parentColumns.intersects(cascade.childColumns)) {
        act(onward, onward.onUpdate, reason);
      }
    }
  }

  private void undecodable(WatchedTable table, UndecodableRowException failure) {
    unknown(table, "a change of " + table.table.name() + " was logged " + failure.getMessage());
  }

  /** Its rows and its foreign keys may have been anything, so all that lies below it may differ. */
  private void unknown(WatchedTable table, String reason) {
    Set<WatchedTable> seen = new HashSet<>();
    Deque<WatchedTable> left = new ArrayDeque<>(Collections.singleton(table));
    while (!left.isEmpty()) {
      WatchedTable each = left.remove();
      if (seen.add(each)) {
        wholly(each, reason);
        each.cascades.forEach(cascade -> left.add(cascade.child));
      }
    }
  }

  private void wholly(WatchedTable table, String reason) {
    if (table.isFollowed && wholly.add(table)) {
      listener.changedWholly(table.table, reason);
    }
  }
}
