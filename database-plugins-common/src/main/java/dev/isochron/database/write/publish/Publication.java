package dev.isochron.database.write.publish;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.staging.Ledger;
import dev.isochron.database.staging.RowRange;
import dev.isochron.database.staging.StagedPart;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.staging.StagingLease;
import dev.isochron.database.table.TableName;
import dev.isochron.database.transaction.Savepoints;
import dev.isochron.database.write.plan.RejectTable;
import dev.isochron.database.write.plan.ReplaceCheck;
import dev.isochron.database.write.plan.RowErrors;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** The transaction that checks what an atomic load staged, and moves it into the target. */
final class Publication {
  private static final String RESTARTED = "The server may have restarted. Run the pipeline again.";

  private final Database database;
  private final WritePlan plan;
  private final StagingArea area;
  private final StagingRules rules;
  private long withoutEffect;

  Publication(Database database, WritePlan plan, StagingArea area) {
    this.database = database;
    this.plan = plan;
    this.area = area;
    this.rules = StagingArea.rulesOf(database);
  }

  /** Does everything except the commit. */
  RowCounts prepare() throws SQLException {
    area.prepare(database);
    lockTarget();
    if (!new StagingLease(database, area).markPublished()) {
      throw new FaultException(
          "The staging tables for '"
              + plan.table().name()
              + "' were emptied or used already. Nothing was published.",
          RESTARTED);
    }
    List<StagedPart> rows = new ArrayList<>();
    List<StagedPart> rejects = new ArrayList<>();
    new Ledger(database, area)
        .latestParts()
        .forEach(part -> (part.holdsRejects() ? rejects : rows).add(part));
    requireWhole(area.rows(), rows);
    if (plan.rejects() != null && !rejects.isEmpty()) {
      publishRejects(plan.rejects(), rejects);
    }
    if (plan.operation().isKeyed() && !rows.isEmpty()) {
      prepareJoin(RowRange.of(rows));
    }
    publishRows(StagedMerge.of(database, plan, area.rows(), rows));
    return new RowCounts(RowRange.of(rows).size(), RowRange.of(rejects).size());
  }

  long rowsWithoutEffect() {
    return withoutEffect;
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

  private void prepareJoin(RowRange rows) throws SQLException {
    Optional<String> preparation = rules.beforeJoining(database.identifiers().quote(area.rows()));
    if (preparation.isPresent()) {
      database.execute(preparation.get());
    }
    Optional<RowErrors> repeat = new StagedRow(database, plan, area.rows()).repeatedKey(rows);
    if (repeat.isPresent()) {
      throw new FaultException(repeat.get().repeatedKey());
    }
  }

  private void publishRows(List<StagedMerge> transfers) throws SQLException {
    emptyIfReplacing();
    long[] notTaken = new long[transfers.size()];
    for (int i = 0; i < transfers.size(); i++) {
      try {
        notTaken[i] = transfers.get(i).run();
      } catch (SQLException e) {
        Optional<Fault> fault = findBadRow(transfers.subList(0, i), transfers.get(i), e);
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

  private void lockTarget() throws SQLException {
    Optional<String> lock =
        rules.lock(
            database.identifiers().quote(plan.table().name()),
            plan.replaces() || plan.canRepeatKeys());
    if (lock.isPresent() && (plan.replaces() || plan.operation().isKeyed())) {
      database.execute(lock.get());
    }
  }

  private void emptyIfReplacing() throws SQLException {
    if (!plan.replaces()) {
      return;
    }
    OptionalLong before = rules.changingStatements(database.connection());
    database.execute(rules.emptying(database.rowsOf(plan.table())));
    if (before.isPresent()
        && rules.changingStatements(database.connection()).orElse(0) > before.getAsLong() + 1) {
      throw new FaultException(
          ReplaceCheck.firesTriggers(plan.table(), "a trigger that this user cannot see"));
    }
  }

  /** Repeats the publication to find the row that failed. That transaction is never committed. */
  private Optional<Fault> findBadRow(
      List<StagedMerge> earlier, StagedMerge failed, SQLException failure) {
    if (!database.dialect().rows().isAboutRow(failure) || !Savepoints.areSupportedBy(database)) {
      return Optional.empty();
    }
    try {
      database.session().rollback();
      lockTarget();
      emptyIfReplacing();
      for (StagedMerge merge : earlier) {
        merge.run();
      }
      return failed.findBadRow(failure);
    } catch (SQLException e) {
      return Optional.empty();
    }
  }
}
