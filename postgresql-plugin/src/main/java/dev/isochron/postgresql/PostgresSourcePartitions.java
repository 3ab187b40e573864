package dev.isochron.postgresql;

import dev.isochron.database.definition.TableDraft;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.expression.UntranslatableException;
import dev.isochron.database.table.TableName;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives a copy the partitions of its source, which is PostgreSQL too. */
final class PostgresSourcePartitions {
  /**
   * Each partition at any depth, after its parent, and what it has that its parent does not give
   * it.
   */
  private static final String PARTITIONS =
      "SELECT relid::oid, parentrelid::oid, relname, pg_get_expr(relpartbound, relid) AS bound, 'PARTITION BY ' || pg_get_partkeydef(relid) AS division,"
          + " ARRAY(SELECT indexrelid::regclass::text FROM pg_index WHERE indrelid = relid AND NOT EXISTS (SELECT 1 FROM pg_inherits WHERE inhrelid = indexrelid)"
          + " UNION ALL SELECT conname::text FROM pg_constraint WHERE conrelid = relid AND contype IN ('c', 'f') AND conislocal AND conparentid = 0"
          + " UNION ALL SELECT tgname::text FROM pg_trigger WHERE tgrelid = relid AND NOT tgisinternal AND tgparentid = 0) AS own"
          + " FROM pg_partition_tree(?::regclass) JOIN pg_class c ON c.oid = relid WHERE level > 0 ORDER BY level, relname";

  private PostgresSourcePartitions() {}

  /** Adds the statements of the source's partitions, and gives the table's own clause. */
  static String repeat(
      PostgresDefinitionWriter writer, Database source, TableDraft table, List<String> statements)
      throws UntranslatableException, SQLException {
    if (!table.primaryKey().isPresent() && !table.spec().key().isEmpty()) {
      throw new UntranslatableException("the copy has another primary key");
    }
    String clause = " " + writer.ownSql(table, table.source().partitioning());
    List<List<String>> rows =
        PostgresCatalog.qualified(
            source,
            () ->
                PostgresCatalog.about(
                    source,
                    table.source().table().name(),
                    PARTITIONS,
                    row -> {
                      for (String name : PostgresCatalog.strings(row, "own")) {
                        table.leave(
                            "partition's own", name, "a partition gets only what its table has");
                      }
                      return Arrays.asList(
                          row.getString(1),
                          row.getString(2),
                          row.getString(3),
                          row.getString("bound"),
                          Objects.toString(row.getString("division"), ""));
                    }));
    Map<String, TableName> byOid = new HashMap<>();
    for (List<String> row : rows) {
      TableName name =
          table.sql().name().sibling(writer.constraintNames().claim(table, row.get(2)));
      byOid.put(row.get(0), name);
      statements.add(
          ("CREATE TABLE "
                  + source.identifiers().quote(name)
                  + " PARTITION OF "
                  + source
                      .identifiers()
                      .quote(byOid.getOrDefault(row.get(1), table.sql().workingName()))
                  + " "
                  + writer.ownSql(table, SqlToken.split(row.get(3)), false)
                  + " "
                  + writer.ownSql(table, SqlToken.split(row.get(4))))
              .trim());
    }
    table.setPartitioned();
    return clause;
  }
}
