package dev.isochron.database.changes;

import dev.isochron.database.bulk.Payload;
import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The distinct keys that a log has given. Where they outgrow their share of the heap, the table
 * that has the most counts as wholly changed.
 */
public final class ChangedKeys implements ChangeLog.Listener {
  /** What a hash set, a key and its array add to a key's bytes. */
  private static final int ENTRY_BYTES = 120;

  private final long mostBytes;
  private final Map<TableName, Set<PackedKey>> keys = new HashMap<>();
  private final Map<TableName, String> reasons = new HashMap<>();
  private final Payload scratch = new Payload();
  private long bytes;

  /** The rest of the heap is for rows, and for the keys that turn out to be gone. */
  public ChangedKeys() {
    this(Runtime.getRuntime().maxMemory() / 6);
  }

  public ChangedKeys(long mostBytes) {
    this.mostBytes = mostBytes;
  }

  @Override
  public void changed(Table table, Object[] key) {
    if (reasons.containsKey(table.name())) {
      return;
    }
    PackedKey packed = new PackedKey(table, key, scratch);
    if (keys.computeIfAbsent(table.name(), first -> new LinkedHashSet<>()).add(packed)) {
      bytes += sizeOf(packed);
    }
    if (bytes > mostBytes) {
      TableName largest =
          Collections.max(keys.entrySet(), Comparator.comparingInt(each -> each.getValue().size()))
              .getKey();
      forget(largest, "more of its keys have changed than a sixth of the heap holds");
    }
  }

  @Override
  public void changedWholly(Table table, String reason) {
    forget(table.name(), reason);
  }

  private void forget(TableName table, String reason) {
    reasons.putIfAbsent(table, reason);
    for (PackedKey key : keys.getOrDefault(table, Collections.emptySet())) {
      bytes -= sizeOf(key);
    }
    keys.remove(table);
  }

  private static int sizeOf(PackedKey key) {
    return ENTRY_BYTES + key.size();
  }

  /** Why any of its rows may have changed. It completes "because ...". */
  public Optional<String> whollyChanged(Table table) {
    return Optional.ofNullable(reasons.get(table.name()));
  }

  public int countOf(Table table) {
    return of(table).size();
  }

  /** The table's keys, in this many shares of about one size. */
  public List<KeyShare> sharesOf(Table table, int count) {
    return KeyShare.cut(table, of(table), count);
  }

  private Set<PackedKey> of(Table table) {
    return keys.getOrDefault(table.name(), Collections.emptySet());
  }
}
