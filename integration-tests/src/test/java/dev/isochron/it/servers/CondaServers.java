package dev.isochron.it.servers;

import dev.isochron.cli.cdap.EmbeddedCdap;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Servers from conda-forge, installed once outside the checkout and run on loopback. */
final class CondaServers {
  private static final String LOOPBACK = "127.0.0.1";
  private static final boolean AS_ROOT = System.getProperty("user.name").equals("root");

  private final Product product;
  private final Path folder;
  private final Path log;
  private final int port = EmbeddedCdap.freePort();

  private CondaServers(Product product) throws IOException {
    this.product = product;
    this.folder = Programs.scratch(product.id());
    this.log = folder.resolve("server.log");
  }

  static Server start(Product product) throws Exception {
    CondaServers server = new CondaServers(product);
    return product == Product.MYSQL ? server.mysql() : server.postgresql();
  }

  private Server mysql() throws Exception {
    List<String> mysqld =
        List.of(
            install("mysql-server=8.4").resolve("mysqld").toString(),
            "--no-defaults",
            "--user=" + System.getProperty("user.name"),
            "--datadir=" + folder.resolve("data"));
    Programs.run(concat(mysqld, List.of("--initialize-insecure")), log);
    Path setup =
        Files.writeString(
            folder.resolve("setup.sql"),
            """
            CREATE DATABASE %1$s CHARACTER SET utf8mb4;
            CREATE USER %2$s IDENTIFIED BY '%3$s';
            GRANT ALL ON %1$s.* TO %2$s;
            DROP USER root@localhost;
            """
                .formatted(Servers.DATABASE, Servers.USER, Servers.PASSWORD));
    List<String> options =
        List.of(
            "--bind-address=" + LOOPBACK,
            "--port=" + port,
            "--socket=" + folder.resolve("socket"),
            "--mysqlx=OFF",
            "--init-file=" + setup);
    return serve(concat(concat(mysqld, options), Servers.MYSQL_OPTIONS));
  }

  private Server postgresql() throws Exception {
    Path bin = install("postgresql=17");
    String data = folder.resolve("data").toString();
    Path password = Files.writeString(folder.resolve("password"), Servers.PASSWORD);
    List<String> asUser = List.of();
    if (AS_ROOT) {
      // PostgreSQL refuses to run as root.
      asUser = List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");
      Files.setAttribute(folder, "unix:uid", 65_534);
      Files.setAttribute(password, "unix:uid", 65_534);
    }
    List<String> initdb =
        List.of(
            bin.resolve("initdb").toString(),
            "--pgdata=" + data,
            "--username=" + Servers.USER,
            "--pwfile=" + password,
            "--auth=scram-sha-256",
            "--set=scram_iterations=1",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync");
    Programs.run(concat(asUser, initdb), log);

    List<String> postgres = concat(asUser, List.of(bin.resolve("postgres").toString()));
    Process single =
        Programs.start(concat(postgres, List.of("--single", "-D", data, "postgres")), log);
    try (OutputStream sql = single.getOutputStream()) {
      sql.write(("CREATE DATABASE " + Servers.DATABASE + "\n").getBytes(StandardCharsets.UTF_8));
    }
    single.waitFor();

    List<String> options = List.of("-D", data, "-h", LOOPBACK, "-p", "" + port, "-k", "");
    return serve(concat(concat(postgres, options), Servers.POSTGRESQL_OPTIONS));
  }

  private Server serve(List<String> command) throws Exception {
    Process process = Programs.start(command, log);
    AtExit.run(() -> stop(process));
    long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos();
    while (true) {
      try {
        Server server = Servers.connect(product, LOOPBACK, port);
        AtExit.run(server);
        return server;
      } catch (SQLException notYet) {
        if (!process.isAlive() || System.nanoTime() > deadline) {
          throw new IOException("it did not start:\n" + Files.readString(log), notYet);
        }
        Thread.sleep(200);
      }
    }
  }

  private static void stop(Process process) throws InterruptedException {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroy();
    if (!process.waitFor(15, TimeUnit.SECONDS)) {
      process.destroyForcibly().waitFor();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** The folder of the package's programs. */
  private Path install(String spec) throws IOException, InterruptedException {
    Path cache = Files.createDirectories(cache());
    Path prefix = cache.resolve(spec.replace('=', '-'));
    Path complete = prefix.resolve("complete");
    try (FileChannel lock =
        FileChannel.open(
            cache.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      // Another checkout's tests may be installing the same package.
      lock.lock();
      if (!Files.exists(complete)) {
        if (Files.exists(prefix)) {
          Programs.delete(prefix);
        }
        List<String> create = List.of("micromamba", "create", "--yes", "--override-channels");
        Programs.run(
            concat(create, List.of("-c", "conda-forge", "-p", prefix.toString(), spec)), log);
        Files.createFile(complete);
      }
    }
    return prefix.resolve("bin");
  }

  /** Root's home is closed to the user that PostgreSQL then runs as. */
  private static Path cache() {
    if (AS_ROOT) {
      return Path.of("/var/cache/isochron");
    }
    String userCache = Path.of(System.getProperty("user.home"), ".cache").toString();
    return Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", userCache), "isochron");
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
