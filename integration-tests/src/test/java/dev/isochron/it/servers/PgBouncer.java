package dev.isochron.it.servers;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Debian's PgBouncer in transaction mode, in front of the tests' PostgreSQL. */
public final class PgBouncer {
  public static final int POOL_SIZE = 6;

  private static TestServer running;

  private PgBouncer() {}

  public static synchronized TestServer server() throws Exception {
    TestServer behind = Product.POSTGRESQL.server();
    assumeTrue(Programs.isOnPath("apt-get"), "needs Debian's pgbouncer");
    if (running == null) {
      running = new TestServer(Product.POSTGRESQL, start(behind));
    }
    return running;
  }

  private static Backend start(TestServer behind) throws Exception {
    Path folder = Programs.scratch("pgbouncer");
    Path log = folder.resolve("server.log");
    Path root = Packages.debian("pgbouncer", log);
    int port = FreePort.find();
    Map<String, String> target = behind.stageProperties();
    Path users =
        Files.writeString(
            folder.resolve("users"), "\"%s\" \"%s\"\n".formatted(behind.user(), behind.password()));
    // Round robin gives a client another server session for each transaction.
    Path settings =
        Files.writeString(
            folder.resolve("pgbouncer.ini"),
            """
            [databases]
            pooled = host=%s port=%s dbname=%s
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %d
            unix_socket_dir =
            auth_type = md5
            auth_file = %s
            pool_mode = transaction
            default_pool_size = %d
            server_round_robin = 1
            ignore_startup_parameters = extra_float_digits
            """
                .formatted(
                    target.get("host"),
                    target.get("port"),
                    target.get("database"),
                    port,
                    users,
                    POOL_SIZE));
    List<String> command = new ArrayList<>(Programs.unprivileged(folder, users, settings));
    command.addAll(
        List.of(
            "env",
            "LD_LIBRARY_PATH=" + Packages.libraryPath(root),
            root.resolve("usr/sbin/pgbouncer").toString(),
            settings.toString()));
    String url = "jdbc:postgresql://127.0.0.1:" + port + "/pooled";
    return Programs.serve(
        command,
        log,
        () -> {
          // Not the usual console, whose settings would stay in the pool.
          Connection console =
              DriverManager.getConnection(
                  url + "?prepareThreshold=0", behind.user(), behind.password());
          return new Backend(
              "PgBouncer",
              url,
              behind.user(),
              behind.password(),
              behind.driverClass(),
              new SqlConsole(console, Flavor.POSTGRESQL),
              type -> Evidence.SERVER);
        });
  }
}
