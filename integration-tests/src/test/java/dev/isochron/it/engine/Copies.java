package dev.isochron.it.engine;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.it.servers.TestServer;
import dev.isochron.transfer.copy.CopyOptions;
import dev.isochron.transfer.copy.CopyPlanner;
import dev.isochron.transfer.copy.DatabaseCopier;
import dev.isochron.transfer.copy.JobOptions;
import dev.isochron.transfer.copy.TableProgress;
import dev.isochron.transfer.copy.TableRequest;
import java.util.List;
import java.util.Map;

/** Copies tables as {@code isochron copy} does. */
public final class Copies {
  private Copies() {}

  public static DatabasePool poolOf(TestServer server) {
    return new DatabasePool(
        server.cheapConnectionSpec().through(server.driverClass()), Copies.class.getClassLoader());
  }

  /** From each source table to its target. */
  public static DatabaseCopier plan(
      DatabasePool from,
      DatabasePool to,
      JobOptions job,
      CopyOptions options,
      Map<String, String> tables) {
    try (Database source = from.open();
        Database target = to.open()) {
      List<TableRequest> requests =
          tables.entrySet().stream()
              .map(
                  table ->
                      new TableRequest(
                          source.table(null, table.getKey()), table.getValue(), options))
              .toList();
      return new DatabaseCopier(from, to, CopyPlanner.plan(source, target, requests, job));
    }
  }

  public static List<TableProgress> run(
      DatabasePool from,
      DatabasePool to,
      JobOptions job,
      CopyOptions options,
      Map<String, String> tables) {
    DatabaseCopier copier = plan(from, to, job, options, tables);
    copier.run();
    return copier.progress();
  }
}
