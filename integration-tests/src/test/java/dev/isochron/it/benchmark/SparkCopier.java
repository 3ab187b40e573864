package dev.isochron.it.benchmark;

import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Copies by Spark's JDBC source and sink, in a session that is already running and has no CDAP. */
final class SparkCopier implements Copy.Copier {
  private static final int ROWS_AT_A_TIME = 10_000;

  private final PlainSpark spark;

  SparkCopier() throws Exception {
    List<Class<?>> drivers = new ArrayList<>();
    for (Workload workload : Workload.values()) {
      drivers.add(Class.forName(workload.product.bundledDriverClass().orElseThrow()));
    }
    spark = new PlainSpark(Copy.SPLITS, drivers);
  }

  @Override
  public Copy.Timed prepare(Copy copy) throws IOException {
    boolean isMysql = copy.server().product() == Product.MYSQL;
    // Connector/J otherwise holds the whole result, and Spark takes no other way to stream it.
    view(
        "source",
        copy.server(),
        copy.source(),
        isMysql ? "useCursorFetch=true" : "",
        "partitionColumn 'id', lowerBound 0, upperBound %d, numPartitions %d, fetchsize %d"
            .formatted(copy.rows(), Copy.SPLITS, ROWS_AT_A_TIME));
    view(
        "target",
        copy.server(),
        copy.target(),
        isMysql ? "rewriteBatchedStatements=true" : "reWriteBatchedInserts=true",
        "batchsize " + ROWS_AT_A_TIME);
    return () -> spark.run("INSERT INTO target SELECT * FROM source");
  }

  private void view(String name, TestServer server, String table, String parameter, String options)
      throws IOException {
    spark.run(
        "CREATE OR REPLACE TEMPORARY VIEW %s USING jdbc OPTIONS (url '%s?%s', driver '%s', user '%s', password '%s', dbtable '%s', %s)"
            .formatted(
                name,
                server.url(),
                parameter,
                server.driverClass(),
                server.user(),
                server.password(),
                table,
                options));
  }
}
