package dev.isochron.it.definition;

import dev.isochron.database.definition.TableMapping;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.util.List;
import java.util.function.UnaryOperator;

/** A new schema of a few statements, in which $s stands for its name. */
record SourceSchema(TestServer server, String name) {
  static SourceSchema in(Product product, String... statements) {
    TestServer server = product.server();
    String name = server.newSchema();
    for (String statement : statements) {
      server.execute(statement.replace("$s", name));
    }
    return new SourceSchema(server, name);
  }

  PlannedCopy planFor(Product target, String... tables) {
    return planFor(target, UnaryOperator.identity(), tables);
  }

  PlannedCopy planFor(Product target, UnaryOperator<TableMapping> change, String... tables) {
    return new PlannedCopy(
        server, name, List.of(tables), target.server(), target.server().newSchema(), change, false);
  }

  /** With no rows. */
  PlannedCopy copyTo(Product target, String... tables) {
    return planFor(target, tables).run(List.of());
  }
}
