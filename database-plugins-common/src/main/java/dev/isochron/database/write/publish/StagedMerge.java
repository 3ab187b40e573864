package dev.isochron.database.write.publish;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.sql.KeyJoin;
import dev.isochron.database.staging.RowRange;
import dev.isochron.database.staging.StagedPart;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.TableName;
import dev.isochron.database.transaction.Savepoints;
import dev.isochron.database.write.plan.Operation;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.send.InsertStatement;
import dev.isochron.database.write.send.NativeUpsert;
import dev.isochron.fault.Fault;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/** Applies staged rows that fill the same columns to their table, by set-based statements. */
final class StagedMerge {
  private final Database database;
  private final WritePlan plan;
  private final TableName staged;
  private final RowRange all;
  private final List<Column> columns;
  private final List<Column> written;
  private final List<String> changed;
  private final InsertStatement insert;
  private final StagingRules rules;

  private StagedMerge(Database database, WritePlan plan, TableName staged, List<StagedPart> parts) {
    this.database = database;
    this.plan = plan;
    this.staged = staged;
    all = RowRange.of(parts);
    columns =
        parts.get(0).columns().stream()
            .mapToObj(plan.table().columns()::get)
            .collect(Collectors.toList());
    written = columns.stream().filter(column -> !column.isDerived()).collect(Collectors.toList());
    changed =
        columns.stream()
            .filter(column -> plan.isSetByUpdate(column, database.dialect()))
            .map(Column::name)
            .collect(Collectors.toList());
    insert = new InsertStatement(database, plan.table().name(), written);
    rules = StagingArea.rulesOf(database);
  }

  /** One for each set of columns, so that a column which a record lacks keeps its default. */
  static List<StagedMerge> of(
      Database database, WritePlan plan, TableName staged, List<StagedPart> parts) {
    return parts.stream()
        .collect(
            Collectors.groupingBy(StagedPart::columns, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(group -> new StagedMerge(database, plan, staged, group))
        .collect(Collectors.toList());
  }

  /** The database's own upsert, if it can take these rows. */
  Optional<NativeUpsert> nativeUpsert() throws SQLException {
    Optional<NativeUpsert> upsert = NativeUpsert.of(database, plan, written);
    return upsert.isPresent() && !hasNullKey() ? upsert : Optional.empty();
  }

  /** The number that the database gives such a row must not be taken for another row's key. */
  private boolean hasNullKey() throws SQLException {
    for (Column column : written) {
      if (plan.isKey(column) && column.generation() == Column.Generation.IDENTITY) {
        String isNull = " AND " + database.identifiers().quote(column.name()) + " IS NULL";
        if (database.count(joinOf(all).stagedRows(false) + isNull) > 0) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * In place of {@link #run} and {@link #requireArrival}. False if the statement failed and was
   * rolled back.
   */
  boolean tryToUpsert(NativeUpsert upsert, boolean asMerge) throws SQLException {
    List<String> names = Column.namesOf(written);
    String sql =
        asMerge
            ? joinOf(all).mergeOrInsert(insert.columnList(), names)
            : insert.head() + joinOf(all).select(names) + upsert.clause();
    if (Savepoints.attempt(
            database,
            () -> database.execute(sql),
            failure -> !Savepoints.isTransient(database, failure))
        .isPresent()) {
      return false;
    }
    requireArrival(false);
    return true;
  }

  /** Gives the number of rows that the table neither took nor matched. */
  long run() throws SQLException {
    long applied = apply(all);
    // A driver gives a negative count for one that is too large.
    return applied < 0 ? 0 : Math.max(0, all.size() - applied);
  }

  /**
   * After {@link #run}: reads the rows back, if generated columns or triggers may have changed
   * them.
   */
  void requireArrival(boolean tookFewer) throws SQLException {
    ArrivalCheck check = new ArrivalCheck(database, plan, staged, all, columns);
    if (plan.operation() != Operation.DELETE && written.size() < columns.size()) {
      check.requireSameGeneratedValues();
    }
    if (plan.replaces() && plan.operation().isKeyed()) {
      check.requireSameIdentities();
    }
    if (plan.operation().inserts() && tookFewer) {
      check.requireEveryRow();
    }
  }

  long size() {
    return all.size();
  }

  /** In place of {@link #run}: statements that need not see each other's changes. */
  List<String> statements() {
    KeyJoin join = joinOf(all);
    List<String> statements = new ArrayList<>();
    if (plan.operation() == Operation.DELETE) {
      statements.add(rules.delete(join));
    } else if (plan.operation().isKeyed() && !changed.isEmpty()) {
      statements.add(rules.update(join));
    }
    if (plan.operation().inserts()) {
      List<String> names = Column.namesOf(written);
      statements.add(
          insert.head()
              + (plan.operation().isKeyed() ? join.selectMissing(names) : join.select(names)));
    }
    return statements;
  }

  private KeyJoin joinOf(RowRange rows) {
    return new KeyJoin(
        database.identifiers(),
        plan.table().name(),
        database.rowsOf(plan.table()),
        staged,
        rows.filter(database.identifiers()),
        plan.key(),
        changed);
  }

  private long apply(RowRange rows) throws SQLException {
    KeyJoin join = joinOf(rows);
    switch (plan.operation()) {
      case UPDATE:
        return database.execute(rules.update(join));
      case UPSERT:
        return upsert(join, rows.size());
      case DELETE:
        return database.execute(rules.delete(join));
      default:
        return insert(join.select(Column.namesOf(written)));
    }
  }

  private long upsert(KeyJoin join, long rows) throws SQLException {
    String missing = join.selectMissing(Column.namesOf(written));
    if (changed.isEmpty()) {
      long lacking = database.count("(" + missing + ") isochron_missing");
      return rows - lacking + insert(missing);
    }
    long updated = database.execute(rules.update(join));
    long applied = updated + insert(missing);
    // Another writer may have added a key between the two statements. Now every key is there.
    return applied >= rows ? rows : database.execute(rules.update(join));
  }

  private long insert(String query) throws SQLException {
    insert.open();
    int inserted = database.execute(insert.head() + query);
    insert.close();
    return inserted;
  }

  /**
   * Applies the rows again, by halves, keeping those that pass. Gives the error for the first that
   * fails as the whole did.
   */
  Optional<Fault> findBadRow(SQLException failure) throws SQLException {
    RowRange suspects = all;
    while (suspects.size() > 1) {
      RowRange first = suspects.firstHalf();
      suspects =
          Savepoints.attempt(database, () -> apply(first)).isPresent()
              ? first
              : suspects.secondHalf();
    }
    RowRange last = suspects;
    Optional<SQLException> refusal =
        Savepoints.attempt(database, () -> apply(last))
            .filter(e -> Savepoints.isSameFailure(e, failure));
    if (!refusal.isPresent()) {
      return Optional.empty();
    }
    return describe(last, refusal.get());
  }

  private Optional<Fault> describe(RowRange row, SQLException refusal) throws SQLException {
    OptionalInt blamed = database.dialect().inserts().refusedColumn(refusal, written);
    // The blamed column comes first. With none, any column will do for a table that has no key.
    Set<Column> shown = new LinkedHashSet<>(Collections.singleton(written.get(blamed.orElse(0))));
    columns.stream().filter(column -> plan.key().contains(column.name())).forEach(shown::add);
    return new StagedRow(database, plan, staged)
        .first(new ArrayList<>(shown), row.filter(database.identifiers()))
        .map(
            errors ->
                errors.refused(
                    blamed.isPresent() ? OptionalInt.of(0) : blamed,
                    database.session().explain(refusal)));
  }
}
