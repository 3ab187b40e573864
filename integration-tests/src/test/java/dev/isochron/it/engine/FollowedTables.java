package dev.isochron.it.engine;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import dev.isochron.transfer.copy.ChangeCopier;
import dev.isochron.transfer.copy.ChangeRelease;
import dev.isochron.transfer.copy.CopyOptions;
import dev.isochron.transfer.copy.JobOptions;
import dev.isochron.transfer.copy.RoundResult;
import dev.isochron.transfer.copy.TableRequest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** A copy of changes from one real server to another, which a test takes round by round. */
abstract class FollowedTables {
  final TestServer source;
  final TestServer target;
  final DatabasePool from;
  final DatabasePool to;
  final ChangeCopier copier;
  final List<String> tables = new ArrayList<>();
  final CopyOptions options = new CopyOptions();

  FollowedTables(Product first, Product second) {
    source = first.server();
    target = second.server();
    from = Copies.poolOf(source);
    to = Copies.poolOf(target);
    copier = new ChangeCopier(from, to, new JobOptions());
  }

  @AfterEach
  void stop() {
    copier.close();
    release();
    tables.stream()
        .sorted(Comparator.comparing(tables::indexOf).reversed())
        .forEach(table -> target.execute("DROP TABLE IF EXISTS " + table));
    from.close();
    to.close();
  }

  String table(String columns, String... rows) {
    String name = source.table(columns, rows);
    tables.add(name);
    return name;
  }

  List<TableRequest> requests() {
    try (Database database = from.open()) {
      return tables.stream()
          .map(name -> new TableRequest(database.table(null, name), name, options))
          .toList();
    }
  }

  RoundResult round() {
    return copier.round(requests(), plan -> {}, progress -> {});
  }

  void change(String... statements) {
    Stream.of(statements).forEach(source::execute);
  }

  List<String> copyOf(String table) {
    return target.rows("SELECT * FROM " + table + " ORDER BY 1");
  }

  static String refersTo(String column, String parent) {
    return ", FOREIGN KEY (" + column + ") REFERENCES " + parent + " (id)";
  }

  boolean release() {
    return new ChangeRelease(from, to).stop(requests(), new JobOptions());
  }

  RoundResult nextRound() {
    return copier.nextRound(requests(), plan -> {}, progress -> {});
  }

  static List<String> counts(RoundResult round) {
    return round.tables().stream()
        .map(table -> table.written() + " written, " + table.deleted() + " deleted")
        .toList();
  }
}
