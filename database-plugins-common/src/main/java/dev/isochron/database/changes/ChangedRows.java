package dev.isochron.database.changes;

import dev.isochron.database.bulk.Payload;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.MultiTableSnapshot;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ResultRow;
import dev.isochron.database.read.RowReader;
import dev.isochron.database.read.Split;
import dev.isochron.database.read.query.Condition;
import dev.isochron.database.read.query.KeySearch;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.fault.FaultException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** Reads the rows of some changed keys as a snapshot has them, and tells which are gone. */
public final class ChangedRows implements AutoCloseable {
  private final MultiTableSnapshot snapshot;
  private final ReadPlan plan;
  private final KeyShare share;
  private final Table table;
  private final int[] keyFields;
  private final KeySearch search;
  private final Payload scratch = new Payload();
  private final List<Object[]> gone = new ArrayList<>();

  /** The keys of the running query, each with whether a row has it. */
  private final Map<PackedKey, Boolean> asked = new LinkedHashMap<>();

  private int next;
  @Nullable private volatile Database database;
  @Nullable private RowReader reader;

  public ChangedRows(MultiTableSnapshot snapshot, ReadPlan plan, KeyShare share) {
    this.snapshot = snapshot;
    this.plan = plan;
    this.share = share;
    table = share.table;
    keyFields = keyFieldsOf(plan, table);
    List<Column> key = table.key().stream().map(table::column).collect(Collectors.toList());
    search = new KeySearch(key, snapshot.dialect());
  }

  /** The place of each of the key's columns among the plan's fields. It fails if one has none. */
  public static int[] keyFieldsOf(ReadPlan plan, Table table) {
    List<String> columns =
        IntStream.range(0, plan.fields().size())
            .mapToObj(field -> plan.columnOf(field).name())
            .collect(Collectors.toList());
    if (!columns.containsAll(table.key())) {
      throw new FaultException(
          "The changes of table '" + table.name() + "' need all of its key " + table.key() + ".",
          "Do not leave those columns out.");
    }
    return table.key().stream().mapToInt(columns::indexOf).toArray();
  }

  public int[] keyFields() {
    return keyFields.clone();
  }

  /** Each row once, and then null. */
  @Nullable
  public ResultRow nextRow() {
    while (reader != null || next < share.keys.size()) {
      if (reader == null) {
        reader = openNext();
      }
      ResultRow row = reader.next();
      if (row == null) {
        close();
        noteGone();
      } else {
        PackedKey key = new PackedKey(table, keyOf(row), scratch);
        if (asked.replace(key, true) != null || share.claims(key)) {
          return row;
        }
      }
    }
    return null;
  }

  private void noteGone() {
    for (Map.Entry<PackedKey, Boolean> key : asked.entrySet()) {
      if (!key.getValue()) {
        gone.add(key.getKey().unpack(keyFields.length));
      }
    }
    asked.clear();
  }

  /** Its column values, in the key's order. */
  public Object[] keyOf(ResultRow row) {
    Object[] key = new Object[keyFields.length];
    for (int i = 0; i < key.length; i++) {
      key[i] = row.get(keyFields[i]);
    }
    return key;
  }

  private RowReader openNext() {
    int most = search.mostKeys();
    List<Object[]> keys = new ArrayList<>();
    while (keys.size() < most && next < share.keys.size()) {
      PackedKey key = share.keys.get(next++);
      asked.put(key, false);
      keys.add(key.unpack(keyFields.length));
    }
    Database source = borrow();
    Condition among = search.among(keys, source.identifiers());
    return RowReader.open(source, plan, snapshot.bind(Split.WHOLE.within(among)));
  }

  private Database borrow() {
    try {
      Database source = snapshot.borrow(plan);
      database = source;
      return source;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FaultException("The read was stopped.", "Run it again.");
    }
  }

  /**
   * After the last row: the keys that no row has in just that spelling. If 'a' has become 'A', the
   * first is among them, so they must be deleted before the rows are written.
   */
  public List<Object[]> goneKeys() {
    return gone;
  }

  /** From any thread. */
  public void abort() {
    Optional.ofNullable(database).ifPresent(source -> source.session().abort());
  }

  @Override
  public void close() {
    Database source = database;
    database = null;
    if (reader != null) {
      reader.close();
      reader = null;
    }
    if (source != null) {
      snapshot.giveBack(source);
    }
  }
}
