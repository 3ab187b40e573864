package dev.isochron.it.benchmark;

import dev.isochron.it.servers.Packages;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.Programs;
import dev.isochron.it.servers.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Copies by the database's own client: for each split, one process piped into another. */
final class PipedCopier implements Copy.Copier {
  private final Path log = Programs.scratch("clients").resolve("clients.log");

  PipedCopier() throws IOException {}

  @Override
  public Copy.Timed prepare(Copy copy) throws Exception {
    List<List<ProcessBuilder>> pipes = new ArrayList<>();
    for (String half : copy.halves()) {
      String query = "SELECT * FROM " + copy.source() + " WHERE " + half;
      pipes.add(
          copy.server().product() == Product.MYSQL
              ? List.of(
                  mysql(copy.server(), query),
                  // The client prints NULL as the word, which is read so where fields can be
                  // quoted.
                  mysql(
                      copy.server(),
                      "LOAD DATA LOCAL INFILE '/dev/stdin' INTO TABLE "
                          + copy.target()
                          + " FIELDS ENCLOSED BY '\"'"))
              : List.of(
                  psql(copy.server(), "COPY (" + query + ") TO STDOUT"),
                  psql(copy.server(), "COPY " + copy.target() + " FROM STDIN")));
    }
    return () -> run(pipes);
  }

  private void run(List<List<ProcessBuilder>> pipes) throws IOException, InterruptedException {
    List<Process> processes = new ArrayList<>();
    for (List<ProcessBuilder> pipe : pipes) {
      processes.addAll(ProcessBuilder.startPipeline(pipe));
    }
    for (Process process : processes) {
      if (process.waitFor() != 0) {
        processes.forEach(Process::destroy);
        throw new IllegalStateException("A client failed:\n" + Files.readString(log));
      }
    }
  }

  private ProcessBuilder psql(TestServer server, String sql)
      throws IOException, InterruptedException {
    Path program = Packages.conda(Packages.POSTGRESQL, log).resolve("psql");
    return client(
        server,
        "PGPASSWORD",
        program,
        "--no-psqlrc",
        "--username=" + server.user(),
        "--dbname=" + server.database(),
        "--command=" + sql);
  }

  private ProcessBuilder mysql(TestServer server, String sql)
      throws IOException, InterruptedException {
    Path program = Packages.conda("mysql-client=8.4", log).resolve("mysql");
    return client(
        server,
        "MYSQL_PWD",
        program,
        "--no-defaults",
        "--batch",
        "--quick",
        "--skip-column-names",
        "--local-infile",
        "--user=" + server.user(),
        "--database=" + server.database(),
        "--execute=" + sql);
  }

  private ProcessBuilder client(
      TestServer server, String passwordVariable, Path program, String... options) {
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(List.of(options));
    Stream.of("host", "port")
        .forEach(name -> command.add("--" + name + "=" + server.stageProperties().get(name)));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
    builder.environment().put(passwordVariable, server.password());
    return builder;
  }
}
