package dev.isochron.transfer.copy;

import dev.isochron.database.changes.ChangeSource;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.read.ReadSpec;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A plan that later rounds use again, so that a table with no changes costs them few queries. A
 * table with changes is checked anew.
 */
final class StandingPlan {
  /** How long a target table that was dropped can go unnoticed, while its source is idle. */
  private static final Duration LIFE = Duration.ofMinutes(1);

  final CopyPlan plan;
  private final List<TableRequest> planned;
  private final long made = System.nanoTime();

  private StandingPlan(CopyPlan plan, List<TableRequest> planned) {
    this.planned = planned;
    this.plan = plan;
  }

  /** Empty for a plan that creates or replaces a table, which the next round must not do again. */
  static Optional<StandingPlan> of(CopyPlan plan, List<TableRequest> planned) {
    return plan.tables.stream().anyMatch(table -> table.isNew() || table.copy.options.replaces)
        ? Optional.empty()
        : Optional.of(new StandingPlan(plan, planned));
  }

  boolean serves(List<TableRequest> requests) {
    return System.nanoTime() - made < LIFE.toNanos()
        && TableRequest.haveSameSources(requests, planned);
  }

  /** What a definition does not show, such as a policy that has begun to hide rows. */
  static void checkSources(DatabasePool from, List<PlannedTable> tables) {
    try (Database source = from.open()) {
      ChangeSource.require(
          source, tables.stream().map(table -> table.copy.source).collect(Collectors.toList()));
      tables.forEach(
          table ->
              table
                  .copy
                  .readSpec()
                  .consistency(ReadSpec.Consistency.NEVER)
                  .numSplits(1)
                  .plan(source));
    }
  }
}
