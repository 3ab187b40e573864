package dev.isochron.database.write;

import dev.isochron.database.dialect.BulkProtocol;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.InsertRules;
import dev.isochron.database.dialect.Partitioner;
import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.mapping.StandardTypes;
import dev.isochron.database.staging.StagedPart;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.TableName;
import dev.isochron.database.transaction.Savepoints;
import dev.isochron.database.write.plan.BulkPath;
import dev.isochron.database.write.plan.Operation;
import dev.isochron.database.write.plan.Rejection;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.send.Batch;
import dev.isochron.database.write.send.BatchLoader;
import dev.isochron.database.write.send.BatchSender;
import dev.isochron.database.write.send.BoundColumn;
import dev.isochron.database.write.send.BulkLoader;
import dev.isochron.database.write.send.EncodedRow;
import dev.isochron.database.write.send.InsertSender;
import dev.isochron.database.write.send.KeyedSenders;
import dev.isochron.database.write.send.Loader;
import dev.isochron.fault.FaultException;
import dev.isochron.values.Names;
import dev.isochron.values.ValueListener;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import javax.annotation.Nullable;

/** The way into one table, or into its staging table, for records of one schema. */
final class TableWriter {
  private static final Column PART = Column.named(StagingRules.PART, "bigint").build();
  private static final Column ROW = Column.named(StagingRules.ROW, "bigint").build();
  private static final int BOOKKEEPING = 2;

  private final Database database;
  private final WritePlan plan;
  private final Schema schema;
  private final RowEncoder encoder;
  private final Rejections rejections;
  private final List<BoundColumn> sent = new ArrayList<>();
  private final Loader loader;
  private final boolean isolatesBadRows;
  @Nullable private final Long partId;
  private long rows;
  @Nullable private Partitioner partitioner;

  /** Where a row has the value of each partition expression; -1 if nowhere. */
  private int[] partitionPlaces = {};

  /** Takes a record that cannot be written, or throws. */
  @FunctionalInterface
  interface Rejections {
    void reject(Rejection rejection) throws SQLException;

    Rejections FAIL =
        rejection -> {
          throw new FaultException(rejection.fault());
        };
  }

  /** A staging table, and the part that the rows form in it. */
  static final class Staged {
    final TableName table;
    final long partId;

    Staged(TableName table, long partId) {
      this.table = table;
      this.partId = partId;
    }
  }

  TableWriter(
      Database database,
      WritePlan plan,
      Schema schema,
      ValueListener listener,
      Rejections rejections,
      @Nullable Staged staged)
      throws SQLException {
    this.database = database;
    this.plan = plan;
    this.schema = schema;
    this.rejections = rejections;
    partId = staged == null ? null : staged.partId;
    encoder =
        new RowEncoder(
            plan, schema, database.dialect(), listener, staged == null ? 0 : BOOKKEEPING);
    BatchSender sender = staged == null ? directSender() : stagingSender(staged.table);
    BatchLoader.Recovery recovery = recovery();
    isolatesBadRows = recovery.isolatesBadRows();
    loader = loader(staged, sender, recovery);
  }

  private Loader loader(@Nullable Staged staged, BatchSender sender, BatchLoader.Recovery recovery)
      throws SQLException {
    InsertRules rules = database.dialect().inserts();
    List<BoundColumn> asInRows = new ArrayList<>(sent);
    asInRows.sort(Comparator.comparingInt(each -> each.index()));
    List<Column> columns = BoundColumn.columnsOf(asInRows);
    BulkPath path = new BulkPath(database, plan, staged != null);
    boolean isBulk = path.isOpenTo(columns);
    Batch batch =
        isBulk && rules.bulkBatchSize().isPresent()
            ? Batch.bulk(Math.min(batchSize(rules.bulkBatchSize().getAsInt()), sender.mostRows()))
            : Batch.ordinary(Math.min(batchSize(rules.defaultBatchSize()), sender.mostRows()));
    BatchLoader statements = new BatchLoader(database, sender, batch, recovery, this::refused);
    BulkProtocol protocol = rules.bulkProtocol().orElse(null);
    if (!isBulk || protocol == null) {
      return statements;
    }
    return new BulkLoader(
        database,
        path,
        protocol,
        protocol.open(database, staged == null ? plan.table().name() : staged.table, columns),
        Batch.bulk(batchSize(BulkLoader.DEFAULT_BATCH_SIZE)),
        statements);
  }

  private int batchSize(int unlessGiven) {
    return plan.batchSize() == null ? unlessGiven : plan.batchSize();
  }

  private BatchSender directSender() throws SQLException {
    sent.addAll(encoder.columns());
    KeyedSenders keyed = new KeyedSenders(database, plan, sent);
    switch (plan.operation()) {
      case UPDATE:
        return keyed.update();
      case UPSERT:
        return keyed.upsert();
      case DELETE:
        return keyed.delete();
      default:
        return new InsertSender(database, plan.table().name(), sent);
    }
  }

  /** The bookkeeping is bound first, since some types must be bound last. */
  private BatchSender stagingSender(TableName table) throws SQLException {
    int values = encoder.columns().size();
    sent.add(new BoundColumn(PART, StandardTypes.integer(Long.SIZE, false), values));
    sent.add(new BoundColumn(ROW, StandardTypes.integer(Long.SIZE, false), values + 1));
    encoder
        .columns()
        .forEach(
            each ->
                sent.add(new BoundColumn(each.column().plainCopy(), each.mapping(), each.index())));
    return new InsertSender(database, table, sent);
  }

  private BatchLoader.Recovery recovery() {
    if (!plan.table().isTransactional() || !database.session().isTransactional()) {
      return BatchLoader.Recovery.NONE;
    }
    if (partId != null || !Savepoints.areSupportedBy(database)) {
      return BatchLoader.Recovery.FIND_BAD_ROW;
    }
    if (plan.operation() == Operation.UPSERT) {
      return BatchLoader.Recovery.ISOLATE_AND_RETRY;
    }
    return plan.rejects() == null
        ? BatchLoader.Recovery.FIND_BAD_ROW
        : BatchLoader.Recovery.ISOLATE;
  }

  void partitionWith(Partitioner chosen) {
    List<String> names = Names.of(BoundColumn.columnsOf(encoder.columns()));
    partitioner = chosen;
    partitionPlaces =
        plan.partitioning().stream().mapToInt(each -> names.indexOf(each.field())).toArray();
  }

  private List<Object> partitionValues(EncodedRow row) {
    List<Object> values = new ArrayList<>(partitionPlaces.length);
    for (int place : partitionPlaces) {
      values.add(place < 0 ? null : row.values()[place]);
    }
    return values;
  }

  boolean takes(Schema other) {
    return schema.equals(other);
  }

  void write(StructuredRecord record) throws SQLException {
    EncodedRow row;
    try {
      row = encoder.encode(record);
    } catch (Rejection e) {
      rejections.reject(e);
      return;
    }
    rows++;
    if (partId != null) {
      row.values()[row.values().length - BOOKKEEPING] = partId;
      row.values()[row.values().length - 1] = rows;
    }
    if (partitioner != null) {
      partitioner.beforeWriting(partitionValues(row));
    }
    loader.add(row);
  }

  private void refused(EncodedRow row, SQLException refusal) throws SQLException {
    rows--;
    Rejection rejection =
        encoder.refusal(row, blamedColumn(refusal), database.session().explain(refusal));
    (isolatesBadRows ? rejections : Rejections.FAIL).reject(rejection);
  }

  private OptionalInt blamedColumn(SQLException refusal) {
    OptionalInt blamed =
        database.dialect().inserts().refusedColumn(refusal, BoundColumn.columnsOf(sent));
    return blamed.isPresent() && sent.get(blamed.getAsInt()).index() < encoder.columns().size()
        ? OptionalInt.of(sent.get(blamed.getAsInt()).index())
        : OptionalInt.empty();
  }

  /** Sends the waiting rows. */
  void finish() throws SQLException {
    loader.flush();
    loader.close();
  }

  /** Those that the database took. */
  long rows() {
    return rows;
  }

  long rowsWithoutEffect() {
    return loader.withoutEffect();
  }

  /** What it staged, if it stages and has. */
  Optional<StagedPart> part(boolean holdsRejects) {
    if (partId == null || rows == 0) {
      return Optional.empty();
    }
    BitSet columns = new BitSet();
    List<String> names = plan.table().columnNames();
    encoder.columns().forEach(each -> columns.set(names.indexOf(each.column().name())));
    return Optional.of(new StagedPart(partId, holdsRejects, columns, rows));
  }
}
