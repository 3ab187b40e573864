package dev.isochron.database.write.plan;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.dialect.Partitioner;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.spool.SpoolFolder;
import dev.isochron.database.spool.SpoolStore;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.values.Copyable;
import dev.isochron.values.Field;
import dev.isochron.values.PartitionExpression;
import dev.isochron.values.ValueRules;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** A load into one table, with all that its tasks need. Each option returns a changed copy. */
public final class WritePlan extends Copyable<WritePlan> implements Serializable {
  Table table;
  ValueRules rules = ValueRules.DEFAULT;

  /** Null for the dialect's default. */
  @Nullable Integer batchSize;

  BulkLoad bulkLoad = BulkLoad.AUTO;

  /** The fields to write; empty for all of them. */
  List<String> fields = Collections.emptyList();

  /**
   * The fields whose values must not even be respelled, each with the column that it comes from.
   */
  private Map<String, Column> verbatim = Collections.emptyMap();

  Operation operation = Operation.INSERT;

  /** The columns that find a row. For an insert they only name it in an error. */
  List<String> key;

  /** Null unless the load has staging tables. */
  @Nullable StagingArea staging;

  /** The name of the load's folder; null unless it is spooled. */
  @Nullable String spoolFolder;

  /** Each JVM reaches it by settings of its own. */
  @Nullable transient SpoolStore spoolStore;

  /** As whom the server may fetch the spool's files; null if it may not. */
  @Nullable String importRole;

  /** Where the table is the working table of a group's new one: that member's area. */
  @Nullable StagingArea workingArea;

  /** What a working table will be called. */
  @Nullable TableName finalName;

  boolean isAtomic;

  /** Whether two runs that upsert one new key at once could both insert it. */
  boolean canRepeatKeys;

  /** The columns whose sequences are moved past the loaded values. */
  List<Column> sequenceColumns = Collections.emptyList();

  boolean replaces;

  /** Whether its tasks may also name rows to delete. A replace then reaches only the keys given. */
  boolean takesDeletions;

  @Nullable RejectTable rejects;

  /** What the load adds partitions by; empty if it adds none. */
  List<PartitionExpression> partitioning = Collections.emptyList();

  /** In a plan that only checks: the fields whose columns a run would make. */
  List<String> pendingFields = Collections.emptyList();

  /** Empty if the input is not known. */
  List<Column> fedColumns = Collections.emptyList();

  private WritePlan(Table table) {
    this.table = table;
    this.key = table.key();
  }

  /** A direct insert. A {@link LoadSpec} plans every other load. */
  public static WritePlan into(Table table) {
    return new WritePlan(table);
  }

  public WritePlan rules(ValueRules valueRules) {
    return with(plan -> plan.rules = valueRules);
  }

  public WritePlan batchSize(int rows) {
    return with(plan -> plan.batchSize = rows);
  }

  public WritePlan bulkLoad(BulkLoad choice) {
    return with(plan -> plan.bulkLoad = choice);
  }

  /** Lets the server fetch an atomic load's rows from the spool, as this role. */
  public WritePlan importingAs(String role) {
    return with(plan -> plan.importRole = role);
  }

  /** Whether the server fetches the rows from the spool into the staging tables. */
  public boolean isImported() {
    return spoolFolder != null && staging != null;
  }

  /** For a load that {@link #isImported}. */
  public String importRole() {
    return Objects.requireNonNull(importRole);
  }

  public WritePlan only(List<String> fieldNames) {
    return with(plan -> plan.fields = new ArrayList<>(fieldNames));
  }

  /** For a key by which later runs find the rows. Were two made equal, one row would be lost. */
  public WritePlan keepingVerbatim(Map<String, Column> originsByField) {
    return with(plan -> plan.verbatim = new HashMap<>(originsByField));
  }

  /** Empty unless the field is kept verbatim. */
  public Optional<Column> verbatimOrigin(Field field) {
    return Optional.ofNullable(verbatim.get(field.name()));
  }

  /** The same options, for another table. */
  WritePlan onto(Table other) {
    return with(
        plan -> {
          plan.table = other;
          plan.key = other.key();
        });
  }

  /** For a replace that keeps the rows whose keys stay. */
  public WritePlan upsertingBy(List<String> columns) {
    return with(
        plan -> {
          plan.operation = Operation.UPSERT;
          plan.key = columns;
        });
  }

  /** For a replace of some keys, where an upsert of whole rows has the same result. */
  public WritePlan upsertingInstead() {
    return upsertingBy(key).with(plan -> plan.replaces = false);
  }

  public boolean takesDeletions() {
    return takesDeletions;
  }

  /** The plan for the keys of the rows to delete. */
  public WritePlan forDeletions() {
    return with(
        plan -> {
          plan.operation = Operation.DELETE;
          plan.partitioning = Collections.emptyList();
        });
  }

  /** The name by which the user knows the table. */
  public TableName finalName() {
    return finalName == null ? table.name() : finalName;
  }

  /** A message, with no working name in place of the table's. */
  public String withFinalName(String message) {
    return message.replace(table.name().table(), finalName().table());
  }

  /** Null unless the table is a working table. */
  @Nullable
  public StagingArea workingArea() {
    return workingArea;
  }

  WritePlan with(Consumer<WritePlan> change) {
    return copy(change);
  }

  public TableName tableName() {
    return table.name();
  }

  public boolean replaces() {
    return replaces;
  }

  /** For a plan that has come from another JVM. */
  public WritePlan spoolingIn(SpoolStore store) {
    return with(plan -> plan.spoolStore = store);
  }

  public Optional<SpoolFolder> spool() {
    return Optional.ofNullable(spoolFolder)
        .map(name -> new SpoolFolder(Objects.requireNonNull(spoolStore), name));
  }

  /** Null for a direct or a spooled load, and in a plan that only checks. */
  @Nullable
  public StagingArea staging() {
    return staging;
  }

  public Optional<Partitioner> partitioner(Database database, DatabasePool pool) {
    return partitioning.isEmpty()
        ? Optional.empty()
        : database
            .ddl()
            .partitions()
            .map(each -> each.partitioner(table, finalName(), partitioning, pool));
  }

  /** The columns that the input feeds; all of them if it is not known. */
  public List<Column> fedColumns() {
    return (fedColumns.isEmpty() ? table.columns() : fedColumns)
        .stream()
            .filter(column -> !column.has(Column.Trait.ROW_VERSION))
            .collect(Collectors.toList());
  }

  public boolean isAtomic() {
    return isAtomic;
  }

  /** Whether the operation finds rows by this column. */
  public boolean isKey(Column column) {
    return operation.isKeyed() && key.contains(column.name());
  }

  /**
   * An update sets the key too where the stored one may be spelled otherwise, such as 'a' for 'A'.
   */
  public boolean isSetByUpdate(Column column, Dialect dialect) {
    if (column.generation() == Column.Generation.COMPUTED
        || column.has(Column.Trait.CANNOT_BE_UPDATED)) {
      return false;
    }
    return !isKey(column)
        || (column.generation() == Column.Generation.NONE
            && dialect
                .types()
                .map(column)
                .filter(mapping -> dialect.rows().comparesLoosely(column, mapping.kind()))
                .isPresent());
  }

  /**
   * Gives the columns that the input feeds, or fails with every field that can never be written.
   */
  public List<Column> check(List<Field> input, TypeTable types) {
    return TargetColumn.match(this, input, types).stream()
        .map(TargetColumn::column)
        .collect(Collectors.toList());
  }

  /** The names of the input's fields that reach the table. */
  public List<String> fieldsOf(List<Field> input, TypeTable types) {
    return Stream.concat(
            TargetColumn.match(this, input, types).stream().map(target -> target.field().name()),
            pendingFields.stream())
        .collect(Collectors.toList());
  }

  /** Whether a row that comes again in a later run is added again. */
  public boolean appends() {
    return operation == Operation.INSERT && !replaces;
  }

  public Table table() {
    return table;
  }

  public ValueRules rules() {
    return rules;
  }

  @Nullable
  public Integer batchSize() {
    return batchSize;
  }

  public Operation operation() {
    return operation;
  }

  public List<String> key() {
    return key;
  }

  public boolean canRepeatKeys() {
    return canRepeatKeys;
  }

  @Nullable
  public RejectTable rejects() {
    return rejects;
  }

  public List<PartitionExpression> partitioning() {
    return partitioning;
  }
}
