package dev.isochron.it.benchmark;

import dev.isochron.it.servers.TestServer;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Tables of the benchmark's rows, on a source server.
 *
 * @param pattern names them all to the command
 * @param checksums by the tables' names
 */
record SourceTables(String pattern, long rows, Map<String, String> checksums) {
  static SourceTables one(Workload workload, TestServer server, long rows) {
    String table = workload.filledTable(server, rows);
    return new SourceTables(table, rows, Map.of(table, workload.checksum(server, table)));
  }

  /** Each has one row, which no other has. */
  static SourceTables ofOneRow(Workload workload, TestServer server, int count) {
    String rows = workload.filledTable(server, count);
    String prefix = server.newName() + "_part";
    Map<String, String> checksums = new LinkedHashMap<>();
    for (int id = 0; id < count; id++) {
      String table = prefix + id;
      server.execute("CREATE TABLE " + table + " " + workload.columns());
      server.execute("INSERT INTO %s SELECT * FROM %s WHERE id = %d".formatted(table, rows, id));
      checksums.put(table, workload.checksum(server, table));
    }
    return new SourceTables(prefix + "*", count, checksums);
  }

  /** Fails unless the server has each table, with the same values. Then drops those copies. */
  void checkAndDrop(Workload workload, TestServer server, String method) {
    checksums.forEach(
        (table, expected) -> {
          String found = workload.checksum(server, table);
          if (!found.equals(expected)) {
            throw new IllegalStateException(
                "%s left %s with the count and checksum %s, not %s"
                    .formatted(method, table, found, expected));
          }
          server.execute("DROP TABLE " + table);
        });
  }
}
