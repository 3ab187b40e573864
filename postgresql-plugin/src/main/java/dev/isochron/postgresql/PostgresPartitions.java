package dev.isochron.postgresql;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.dialect.PartitionRules;
import dev.isochron.database.dialect.Partitioner;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.database.table.TableSpec;
import dev.isochron.values.PartitionExpression;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Each expression is one level of declarative partitions: RANGE for a period, HASH for a bucket,
 * and else LIST.
 */
final class PostgresPartitions implements PartitionRules {
  private final Database database;

  PostgresPartitions(Database database) {
    this.database = database;
  }

  /** What divides a table at this level, with a space first; empty below the last. */
  static String clause(List<PartitionExpression> partitioning, int level, Identifiers names) {
    if (level >= partitioning.size()) {
      return "";
    }
    PartitionExpression expression = partitioning.get(level);
    return " PARTITION BY " + strategyOf(expression) + " (" + names.quote(expression.field()) + ")";
  }

  private static String strategyOf(PartitionExpression expression) {
    if (expression.isPeriod()) {
      return "RANGE";
    }
    return expression.isBucket() ? "HASH" : "LIST";
  }

  /** Buckets at the top depend on no row, so they come with the table. */
  static List<String> firstBuckets(TableSpec table, Identifiers names) {
    if (table.partitioning().isEmpty()) {
      return Collections.emptyList();
    }
    return PostgresSlice.buckets(table.partitioning().get(0).buckets()).stream()
        .map(
            slice ->
                "CREATE TABLE "
                    + names.quote(slice.nameUnder(table.name(), ""))
                    + " PARTITION OF "
                    + names.quote(table.name())
                    + " "
                    + slice.bound()
                    + clause(table.partitioning(), 1, names))
        .collect(Collectors.toList());
  }

  @Override
  public String commentOn(TableName table) throws SQLException {
    return String.join(
        "",
        about(
            table,
            "SELECT COALESCE(pg_catalog.obj_description(pg_catalog.to_regclass(?), 'pg_class'), '')"));
  }

  @Override
  public boolean isPartitionedBy(TableName table, List<PartitionExpression> partitioning)
      throws SQLException {
    PartitionExpression first = partitioning.get(0);
    return about(
            table,
            "SELECT upper(partstrat::text) || attname FROM pg_catalog.pg_partitioned_table"
                + " JOIN pg_catalog.pg_attribute ON attrelid = partrelid AND attnum = partattrs[0] WHERE partrelid = pg_catalog.to_regclass(?) AND partnatts = 1")
        .contains(strategyOf(first).charAt(0) + first.field());
  }

  private List<String> about(TableName table, String sql) throws SQLException {
    return about(database, table, sql, row -> row.getString(1));
  }

  /** Runs a query whose one parameter is the table's quoted name. */
  static <T> List<T> about(
      Database database, TableName table, String sql, CatalogQuery.RowMapper<T> mapper)
      throws SQLException {
    return CatalogQuery.list(
        database.connection(),
        sql,
        Collections.singletonList(database.identifiers().quote(table)),
        mapper);
  }

  @Override
  public List<String> partitionsIn(String schema) throws SQLException {
    return CatalogQuery.strings(
        database.connection(),
        "SELECT relname FROM pg_catalog.pg_class JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace WHERE relispartition AND nspname::text = ?",
        Collections.singletonList(schema));
  }

  @Override
  public Partitioner partitioner(
      Table table, TableName finalName, List<PartitionExpression> partitioning, DatabasePool pool) {
    return new PostgresPartitioner(database, table, finalName, partitioning, pool);
  }
}
