package dev.isochron.database.write.commit;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.dialect.Partitioner;
import dev.isochron.database.write.plan.WritePlan;
import java.sql.SQLException;

/** Adds the partitions that a load needs at its commit. */
public final class Partitions {
  private Partitions() {}

  /** One of a partitioner's steps. */
  @FunctionalInterface
  public interface Step {
    void run(Partitioner partitioner) throws SQLException;
  }

  public static void add(DatabasePool pool, WritePlan plan, Step step) {
    if (plan.partitioning().isEmpty()) {
      return;
    }
    try (Database database = pool.open()) {
      try {
        step.run(plan.partitioner(database, pool).orElseThrow(IllegalStateException::new));
      } catch (SQLException e) {
        throw database.failure(
            "Could not add partitions to table '" + plan.tableName() + "'",
            e,
            "Check that the user owns it, or add them beforehand.");
      }
    }
  }
}
