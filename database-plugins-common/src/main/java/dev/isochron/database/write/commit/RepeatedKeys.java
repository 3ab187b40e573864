package dev.isochron.database.write.commit;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Notices that an upsert and another writer have both added one key, where neither an index nor a
 * lock could keep them from it. A direct load's tasks take no such lock, since two sinks could then
 * wait for each other where the server cannot see it.
 */
public final class RepeatedKeys {
  private final DatabasePool pool;
  private final WritePlan plan;
  private final long before;

  private RepeatedKeys(DatabasePool pool, WritePlan plan) {
    this.pool = pool;
    this.plan = plan;
    before = count();
  }

  /** Before the load writes. Empty if no key can come twice. */
  public static Optional<RepeatedKeys> watch(DatabasePool pool, WritePlan plan) {
    boolean isLocked =
        plan.isAtomic()
            && pool.dialect()
                .staging()
                .flatMap(rules -> rules.lock(plan.table().name().table(), true))
                .isPresent();
    return plan.canRepeatKeys() && !isLocked
        ? Optional.of(new RepeatedKeys(pool, plan))
        : Optional.empty();
  }

  /** Fails if the committed load has left more duplicate keys than there were before. */
  public void requireNoMore() {
    long added = count() - before;
    if (added > 0) {
      throw new FaultException(
          Fault.of(
                  "The rows were loaded, and table '"
                      + plan.table().name()
                      + "' now has "
                      + added
                      + " more that repeat a key: two tasks or runs added it at once.",
                  "Delete the repeats, and give " + plan.key() + " a unique index.",
                  PropertyNames.RELATION_TABLE_KEY)
              .in(Category.DATA));
    }
  }

  private long count() {
    try (Database database = pool.open()) {
      String key = database.identifiers().list("", plan.key());
      String rows =
          database.rowsOf(plan.table())
              + plan.key().stream()
                  .map(name -> database.identifiers().quote(name) + " IS NOT NULL")
                  .collect(Collectors.joining(" AND ", " WHERE ", ""));
      try {
        database.beginReading();
        return database
            .list(
                "SELECT COALESCE(SUM(n - 1), 0) FROM (SELECT COUNT(*) AS n FROM "
                    + rows
                    + " GROUP BY "
                    + key
                    + " HAVING COUNT(*) > 1) isochron_keys",
                row -> row.getLong(1))
            .get(0);
      } catch (SQLException e) {
        throw database.failure(
            "Could not look for repeated keys in table '" + plan.table().name() + "'",
            e,
            "Let the user read the table, or give the key a unique index.");
      }
    }
  }
}
