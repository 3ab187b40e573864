package dev.isochron.database.changes;

import dev.isochron.database.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A stretch of one table's changed keys, for one reading on one thread. */
public final class KeyShare {
  final Table table;
  final List<PackedKey> keys;
  private final Set<PackedKey> all;
  private final Set<PackedKey> strays;

  private KeyShare(Table table, List<PackedKey> keys, Set<PackedKey> all, Set<PackedKey> strays) {
    this.table = table;
    this.keys = keys;
    this.all = all;
    this.strays = strays;
  }

  static List<KeyShare> cut(Table table, Set<PackedKey> all, int count) {
    List<PackedKey> sorted = new ArrayList<>(all);
    Collections.sort(sorted);
    Set<PackedKey> strays = ConcurrentHashMap.newKeySet();
    long size = sorted.size();
    List<KeyShare> shares = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<PackedKey> own =
          sorted.subList((int) (size * i / count), (int) (size * (i + 1) / count));
      shares.add(new KeyShare(table, own, all, strays));
    }
    return shares;
  }

  /**
   * For a row that a collation has found by another spelling than its own: true for one finder
   * only, and for none if the row's own spelling is asked for too.
   */
  boolean claims(PackedKey row) {
    return !all.contains(row) && strays.add(row);
  }
}
