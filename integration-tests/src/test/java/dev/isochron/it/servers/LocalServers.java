package dev.isochron.it.servers;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Servers that run as child processes, on loopback. */
final class LocalServers {
  static final String ORIGIN = "started by the tests";

  private static final String LOOPBACK = "127.0.0.1";

  private final Product product;
  private final Path folder;
  private final Path log;
  private final List<String> moreOptions;
  private final int port = FreePort.find();

  private LocalServers(Product product, List<String> moreOptions) throws IOException {
    this.moreOptions = moreOptions;
    this.product = product;
    this.folder = Programs.scratch(product.id());
    this.log = folder.resolve("server.log");
  }

  static Backend start(Product product, String... moreOptions) throws Exception {
    LocalServers server = new LocalServers(product, List.of(moreOptions));
    return switch (product) {
      case MYSQL -> server.mysql();
      case MARIADB -> server.mariadb();
      default -> server.postgresql();
    };
  }

  private Backend mysql() throws Exception {
    List<String> mysqld =
        List.of(
            Packages.conda("mysql-server=8.4", log).resolve("mysqld").toString(),
            "--no-defaults",
            "--user=" + System.getProperty("user.name"),
            "--tmpdir=" + folder,
            "--datadir=" + folder.resolve("data"));
    Programs.run(concat(mysqld, List.of("--initialize-insecure")), log);
    return serveMysql(concat(mysqld, List.of("--mysqlx=OFF")));
  }

  private Backend mariadb() throws Exception {
    Path root = Packages.debian("mariadb-server-core", log);
    Path systemTables = Programs.findAll(root, "(mysql|mariadb)_system_tables.sql").get(0);
    List<String> mariadbd =
        List.of(
            "env",
            "LD_LIBRARY_PATH=" + Packages.libraryPath(root),
            root.resolve("usr/sbin/mariadbd").toString(),
            "--no-defaults",
            "--user=" + System.getProperty("user.name"),
            "--basedir=" + root.resolve("usr"),
            "--lc-messages-dir=" + systemTables.getParent(),
            "--innodb-use-native-aio=OFF",
            // A server that starts deletes the temporary tables of any other in this folder.
            "--tmpdir=" + folder,
            "--datadir=" + Files.createDirectory(folder.resolve("data")));
    feed(
        concat(mariadbd, List.of("--bootstrap")),
        "CREATE DATABASE mysql;\nUSE mysql;\n" + Files.readString(systemTables));
    return serveMysql(mariadbd);
  }

  private Backend serveMysql(List<String> mysqld) throws Exception {
    Path setup =
        Files.writeString(
            folder.resolve("setup.sql"),
            """
            CREATE DATABASE %1$s CHARACTER SET utf8mb4;
            CREATE USER %2$s IDENTIFIED BY '%3$s';
            GRANT ALL ON %1$s.* TO %2$s;
            %4$s
            DROP USER IF EXISTS root@localhost;
            """
                .formatted(Servers.DATABASE, Servers.USER, Servers.PASSWORD, Servers.MYSQL_GRANT));
    List<String> options =
        List.of(
            "--bind-address=" + LOOPBACK,
            "--port=" + port,
            "--socket=" + folder.resolve("socket"),
            "--init-file=" + setup);
    return serve(concat(concat(mysqld, options), Servers.MYSQL_OPTIONS));
  }

  private Backend postgresql() throws Exception {
    Path bin = Packages.conda(Packages.POSTGRESQL, log);
    String data = folder.resolve("data").toString();
    Path password = Files.writeString(folder.resolve("password"), Servers.PASSWORD);
    List<String> asUser = Programs.unprivileged(folder, password);
    List<String> initdb =
        List.of(
            bin.resolve("initdb").toString(),
            "--pgdata=" + data,
            "--username=" + Servers.USER,
            "--pwfile=" + password,
            // Redshift's driver knows no other.
            "--auth=md5",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync");
    Programs.run(concat(asUser, initdb), log);

    List<String> postgres = concat(asUser, List.of(bin.resolve("postgres").toString()));
    feed(
        concat(postgres, List.of("--single", "-D", data, "postgres")),
        "CREATE DATABASE " + Servers.DATABASE + "\n");
    List<String> options = List.of("-D", data, "-h", LOOPBACK, "-p", "" + port, "-k", "");
    return serve(concat(concat(postgres, options), Servers.POSTGRESQL_OPTIONS));
  }

  private void feed(List<String> command, String sql) throws IOException, InterruptedException {
    Process process = Programs.start(command, log);
    try (OutputStream in = process.getOutputStream()) {
      in.write(sql.getBytes(StandardCharsets.UTF_8));
    }
    process.waitFor();
  }

  private Backend serve(List<String> command) throws Exception {
    return Programs.serve(
        concat(command, moreOptions), log, () -> Servers.connect(product, ORIGIN, LOOPBACK, port));
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
