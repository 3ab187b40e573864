package dev.isochron.database.write.publish;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.staging.Ledger;
import dev.isochron.database.staging.RowRange;
import dev.isochron.database.staging.StagedPart;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.staging.StagingLease;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.TableName;
import dev.isochron.database.transaction.Savepoints;
import dev.isochron.database.write.plan.RejectTable;
import dev.isochron.database.write.plan.RowErrors;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.send.NativeUpsert;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The transaction that checks what an atomic load staged, and moves it into the target. A group
 * runs its steps among those of other loads.
 */
public final class Publication {
  private static final Logger LOG = LoggerFactory.getLogger(Publication.class);
  private static final String RESTARTED = "The server may have restarted. Run the pipeline again.";

  private final Database database;
  private final WritePlan plan;
  private final StagingArea area;
  private final StagingRules rules;
  private final List<StagedPart> rows = new ArrayList<>();
  private final List<StagedPart> deletions = new ArrayList<>();
  private final List<StagedPart> rejects = new ArrayList<>();
  private long withoutEffect;
  private boolean areKeysChecked;

  public Publication(Database database, WritePlan plan, StagingArea area) {
    this.database = database;
    this.plan = plan;
    this.area = area;
    this.rules = StagingArea.rulesOf(database);
  }

  /** Does everything except the commit. */
  public Publication prepare() throws SQLException {
    area.prepare(database);
    lockTarget();
    if (!new StagingLease(database, area).markPublished()) {
      throw new FaultException(
          "The staging tables for '"
              + plan.table().name()
              + "' were emptied or used already. Nothing was published.",
          RESTARTED);
    }
    checkCounts();
    checkSpellings();
    new ContestedKeys(plan).requireNone(database, area.rows(), stagedDeletions(), stagedRows());
    deleteOldRows();
    publishRows(
        () -> {
          lockTarget();
          deleteOldRows();
        });
    return this;
  }

  /** Checks the staged rows, and publishes the rejects. A working table has only those. */
  public void checkStaged() throws SQLException {
    checkCounts();
    checkKeys();
    checkSpellings();
  }

  private void checkSpellings() throws SQLException {
    if (plan.takesDeletions()) {
      ConfusedKeys.requireNone(database, plan, area.rows(), stagedKeys());
    }
  }

  private void checkCounts() throws SQLException {
    for (StagedPart part : new Ledger(database, area).latestParts()) {
      boolean isRows = part.content() == StagedPart.Content.ROWS;
      (isRows ? rows : part.content() == StagedPart.Content.REJECTS ? rejects : deletions)
          .add(part);
    }
    if (plan.staging() != null) {
      requireWhole(area.rows(), rowsAndDeletions());
    }
    if (plan.rejects() != null && !rejects.isEmpty()) {
      publishRejects(plan.rejects(), rejects);
    }
  }

  /** Publishes the rows by the database's own upsert, if that suits the table and succeeds. */
  private boolean upsertsNatively(StagedMerge merge) throws SQLException {
    Optional<NativeUpsert> upsert = merge.nativeUpsert();
    if (!upsert.isPresent()) {
      return false;
    }
    if (!upsert.get().rules().refusesRepeatedKeys()) {
      checkKeys();
    }
    boolean isMerge = upsert.get().rules().prefersMerge(database.connection());
    if (isMerge) {
      prepareJoin();
    }
    return merge.tryToUpsert(upsert.get(), isMerge);
  }

  /** After {@link #checkStaged}. */
  public RowRange stagedRows() {
    return RowRange.of(rows);
  }

  /** After {@link #checkStaged}. */
  public RowRange stagedDeletions() {
    return RowRange.of(deletions);
  }

  private List<StagedPart> rowsAndDeletions() {
    return Stream.concat(rows.stream(), deletions.stream()).collect(Collectors.toList());
  }

  /** After {@link #checkStaged}: the rows and the deletions, which both have the key. */
  public RowRange stagedKeys() {
    return RowRange.of(rowsAndDeletions());
  }

  /** After {@link #checkStaged}: the columns that every staged row fills. */
  public List<Column> filledColumns() {
    List<Column> columns = plan.table().columns();
    return IntStream.range(0, columns.size())
        .filter(index -> rows.stream().allMatch(part -> part.columns().get(index)))
        .mapToObj(columns::get)
        .collect(Collectors.toList());
  }

  /** After the commit. */
  public void report() {
    if (plan.staging() != null) {
      LOG.info("Published {} rows to table '{}'.", stagedRows().size(), plan.table().name());
    }
    UnaffectedRows.warnOf(withoutEffect, plan);
    Optional.ofNullable(plan.rejects())
        .ifPresent(table -> table.warnOf(RowRange.of(rejects).size()));
  }

  /** A crash of PostgreSQL empties an unlogged table without any error, so the rows are counted. */
  private void requireWhole(TableName staged, List<StagedPart> parts) throws SQLException {
    String part = database.identifiers().quote(StagingRules.PART);
    Map<Long, Long> found = new HashMap<>();
    database
        .list(
            "SELECT "
                + part
                + ", "
                + database.dialect().reads().count()
                + "(*) FROM "
                + database.identifiers().quote(staged)
                + " GROUP BY "
                + part,
            row -> new long[] {row.getLong(1), row.getLong(2)})
        .forEach(count -> found.put(count[0], count[1]));
    if (parts.stream().anyMatch(each -> found.getOrDefault(each.id(), 0L) != each.rows())) {
      throw new FaultException(
          String.format(
              Locale.ROOT,
              "The tasks staged %d rows for table '%s', and the staging table holds %d of theirs. Nothing was published.",
              RowRange.of(parts).size(),
              plan.table().name(),
              parts.stream().mapToLong(each -> found.getOrDefault(each.id(), 0L)).sum()),
          RESTARTED);
    }
  }

  private void publishRejects(RejectTable table, List<StagedPart> parts) throws SQLException {
    requireWhole(area.rejects(), parts);
    RowRange all = RowRange.of(parts);
    Identifiers names = database.identifiers();
    table.requireRoom(
        database, all.size(), names.quote(area.rejects()) + " WHERE " + all.filter(names));
    for (StagedMerge merge : StagedMerge.of(database, table.plan(), area.rejects(), parts)) {
      merge.run();
    }
  }

  /** Before the staging table is joined to another. */
  public void prepareJoin() throws SQLException {
    Optional<String> preparation = rules.beforeJoining(database.identifiers().quote(area.rows()));
    if (preparation.isPresent()) {
      database.execute(preparation.get());
    }
  }

  private void checkKeys() throws SQLException {
    if (areKeysChecked || !plan.operation().isKeyed() || rows.isEmpty()) {
      return;
    }
    areKeysChecked = true;
    prepareJoin();
    Optional<RowErrors> repeat =
        new StagedRow(database, plan, area.rows()).repeatedKey(stagedRows());
    if (repeat.isPresent()) {
      throw new FaultException(repeat.get().repeatedKey());
    }
  }

  /**
   * Moves the rows. To find one that is refused, it rolls back, and has the given work repeat all
   * that the transaction did before.
   */
  public void publishRows(Savepoints.Work before) throws SQLException {
    List<StagedMerge> transfers = merges();
    if (transfers.size() == 1 && upsertsNatively(transfers.get(0))) {
      return;
    }
    checkKeys();
    long[] notTaken = new long[transfers.size()];
    for (int i = 0; i < transfers.size(); i++) {
      try {
        notTaken[i] = transfers.get(i).run();
      } catch (SQLException e) {
        Optional<Fault> fault = findBadRow(before, transfers.subList(0, i), transfers.get(i), e);
        if (fault.isPresent()) {
          throw new FaultException(fault.get());
        }
        throw e;
      }
    }
    for (int i = 0; i < transfers.size(); i++) {
      transfers.get(i).requireArrival(notTaken[i] > 0);
      withoutEffect += notTaken[i];
    }
  }

  private List<StagedMerge> merges() {
    return StagedMerge.of(database, plan, area.rows(), rows);
  }

  /** Moves the rows of tables that refer to each other, by {@link StagingRules#together}. */
  public static void publishTogether(Database database, List<Publication> cycle)
      throws SQLException {
    List<String> statements = new ArrayList<>();
    cycle.forEach(each -> each.merges().forEach(merge -> statements.addAll(merge.statements())));
    Iterator<Long> counts = runTogether(database, statements).iterator();
    for (Publication each : cycle) {
      for (StagedMerge merge : each.merges()) {
        long notTaken = merge.size();
        for (int i = merge.statements().size(); i > 0; i--) {
          notTaken -= counts.next();
        }
        merge.requireArrival(notTaken > 0);
        each.withoutEffect += each.plan.operation().inserts() ? 0 : Math.max(0, notTaken);
      }
    }
  }

  /** Gives each statement's count of rows. */
  public static List<Long> runTogether(Database database, List<String> statements)
      throws SQLException {
    List<Long> counts = new ArrayList<>();
    if (statements.isEmpty()) {
      return counts;
    }
    String sql =
        StagingArea.rulesOf(database).together(statements).orElseThrow(IllegalStateException::new);
    return database.cancellably(
        sql,
        query -> {
          try (ResultSet row = query.executeQuery()) {
            row.next();
            while (counts.size() < statements.size()) {
              counts.add(row.getLong(counts.size() + 1));
            }
            return counts;
          }
        });
  }

  public void lockTarget() throws SQLException {
    new TargetPreparation(database, plan).lock();
  }

  /** Deletes the rows that are replaced, and those that the tasks have named. */
  public void deleteOldRows() throws SQLException {
    if (plan.takesDeletions()) {
      delete(plan.replaces() ? stagedKeys() : stagedDeletions());
    } else {
      new TargetPreparation(database, plan).emptyIfReplacing();
    }
  }

  /** For a replace of some keys: with {@link #replaceRows}, in place of {@link #deleteOldRows}. */
  public void deleteGoneRows() throws SQLException {
    delete(stagedDeletions());
  }

  /** In place of {@link #publishRows}, while the old rows of their keys are still there. */
  public void replaceRows(Savepoints.Work before) throws SQLException {
    if (!InPlaceReplace.tryToRun(database, plan, area.rows(), rows)) {
      delete(stagedRows());
      publishRows(
          () -> {
            before.run();
            delete(stagedRows());
          });
    }
  }

  private void delete(RowRange keys) throws SQLException {
    if (keys.size() > 0) {
      // By the primary key, a server's plan is good with no statistics.
      if (!plan.key().equals(plan.table().key())) {
        prepareJoin();
      }
      new TargetPreparation(database, plan).delete(area.rows(), keys);
    }
  }

  /** Repeats the publication to find the row that failed. That transaction is never committed. */
  private Optional<Fault> findBadRow(
      Savepoints.Work before, List<StagedMerge> earlier, StagedMerge failed, SQLException failure) {
    if (!database.dialect().rows().isAboutRow(failure) || !Savepoints.areSupportedBy(database)) {
      return Optional.empty();
    }
    try {
      database.session().rollback();
      before.run();
      for (StagedMerge merge : earlier) {
        merge.run();
      }
      return failed.findBadRow(failure);
    } catch (SQLException e) {
      return Optional.empty();
    }
  }
}
