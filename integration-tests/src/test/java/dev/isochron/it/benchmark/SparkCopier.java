package dev.isochron.it.benchmark;

import dev.isochron.cli.cdap.EmbeddedCdap;
import dev.isochron.cli.cdap.Installation;
import dev.isochron.it.servers.AtExit;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.Programs;
import dev.isochron.it.servers.Server;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Copies by Spark's JDBC source and sink, in a session that is already running and has no CDAP. */
final class SparkCopier implements Copy.Copier {
  private static final int ROWS_AT_A_TIME = 10_000;

  private final Path log;
  private final Process process;

  SparkCopier() throws Exception {
    Path folder = Programs.scratch("spark");
    log = folder.resolve("spark.log");
    List<String> command = new ArrayList<>(List.of(Programs.ofJdk("java"), "-XX:+UseParallelGC"));
    EmbeddedCdap.OPENED.forEach(name -> command.add("--add-opens=" + name + "=ALL-UNNAMED"));
    command.addAll(
        List.of(
            "-Duser.timezone=UTC",
            "-Dlogback.configurationFile=isochron-logback.xml",
            "-Dspark.master=local[" + Copy.SPLITS + "]",
            "-Dspark.ui.enabled=false",
            "-Dspark.local.dir=" + folder,
            SparkShell.class.getName()));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectError(log.toFile());
    builder.environment().put("CLASSPATH", classPath());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    process = builder.start();
    AtExit.run(() -> process.destroyForcibly().waitFor());
  }

  private static String classPath() throws Exception {
    List<String> entries = new ArrayList<>();
    for (Workload workload : Workload.values()) {
      entries.add(locationOf(Class.forName(workload.product.bundledDriverClass().orElseThrow())));
    }
    // CDAP's own JARs would hook themselves into Spark.
    Stream.of(Installation.current().sandboxClassPath().split(File.pathSeparator))
        .filter(jar -> !Path.of(jar).getFileName().toString().startsWith("cdap-"))
        .forEach(entries::add);
    entries.add(locationOf(SparkShell.class));
    return String.join(File.pathSeparator, entries);
  }

  private static String locationOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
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
    return () -> run("INSERT INTO target SELECT * FROM source");
  }

  private void view(String name, Server server, String table, String parameter, String options)
      throws IOException {
    run(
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

  private void run(String sql) throws IOException {
    if (process.isAlive()) {
      process.outputWriter().append(sql).append('\n').flush();
    }
    if (!SparkShell.DONE.equals(process.inputReader().readLine())) {
      throw new IllegalStateException("Spark failed:\n" + Files.readString(log));
    }
  }
}
