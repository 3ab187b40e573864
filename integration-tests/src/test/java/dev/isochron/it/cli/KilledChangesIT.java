package dev.isochron.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.it.servers.FlakyProxy;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random writers keep a sum over several tables constant, while the copy of their changes and its
 * connections are killed. The seed, which -Dseed sets, decides the writes and the faults, though
 * not how they interleave. For a longer run, raise -Dkills.
 */
@Timeout(600)
class KilledChangesIT {
  private static final long SEED = Long.getLong("seed", 28);
  private static final int KILLS = Integer.getInteger("kills", 2);
  private static final long TOTAL = 1_000_000;

  @TempDir Path folder;
  private final Random random = new Random(SEED);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private ProxiedSchema source;
  private ProxiedSchema target;
  private Process copy;
  private Path printed;
  private int markers;
  private volatile boolean isOver;

  /** A new schema, which the command reaches through a proxy. */
  private record ProxiedSchema(TestServer server, String schema, FlakyProxy proxy) {
    static ProxiedSchema on(Product product) throws IOException {
      TestServer server = product.server();
      return new ProxiedSchema(server, server.newSchema(), new FlakyProxy(server));
    }

    String url() {
      return inSchema(server.url());
    }

    String proxiedUrl() {
      return inSchema(proxy.url());
    }

    /** Without TLS, so that the proxy can find a commit. */
    private String inSchema(String url) {
      String bare = url.replaceFirst("\\?.*", "");
      return (server.product() == Product.MYSQL
              ? bare.replaceFirst("[^/]*$", schema)
                  + "?sslMode=DISABLED&allowPublicKeyRetrieval=true"
              : bare + "?sslmode=disable&currentSchema=" + schema)
          + "&user="
          + server.user()
          + "&password="
          + server.password();
    }

    long tables() {
      return server.count(
          "information_schema.tables WHERE table_schema = '"
              + schema
              + "' AND table_name IN ('accounts', 'holds')");
    }
  }

  @Test
  void fromPostgres() throws Exception {
    theTargetIsAlwaysAsTheSourceOnceWas(Product.POSTGRESQL, Product.MYSQL);
  }

  @Test
  void fromMysql() throws Exception {
    theTargetIsAlwaysAsTheSourceOnceWas(Product.MYSQL, Product.POSTGRESQL);
  }

  private void theTargetIsAlwaysAsTheSourceOnceWas(Product from, Product to) throws Exception {
    source = ProxiedSchema.on(from);
    target = ProxiedSchema.on(to);
    LedgerWriter.createTables(source.server, source.schema);
    List<LedgerWriter> writers =
        IntStream.rangeClosed(1, 3)
            .mapToObj(n -> new LedgerWriter(source.url(), n, random.nextLong()))
            .toList();
    List<Future<Integer>> commits = writers.stream().map(threads::submit).toList();
    Future<Integer> statesSeen = threads.submit(this::watchTheSum);

    killTheFirstRun();
    for (int life = 0; life < KILLS; life++) {
      follow();
      awaitCatchingUp();
      for (int fault = 0; fault < 3; fault++) {
        breakConnections();
        awaitCatchingUp();
      }
      Thread.sleep(random.nextInt(400));
      kill();
      assertThat(sumInTarget()).isEqualTo(TOTAL);
      run("copy", "--changes");
      assertThat(sumInTarget()).isEqualTo(TOTAL);
    }

    writers.forEach(LedgerWriter::stop);
    for (Future<Integer> writer : commits) {
      assertThat(writer.get()).isPositive();
    }
    run("copy", "--changes");
    isOver = true;
    assertThat(statesSeen.get()).as("states of the target").isGreaterThan(8);
    assertThat(run("verify").lines().filter(line -> line.contains("Equal"))).hasSize(4);
    for (String rows :
        List.of(
            "id, amount FROM %s.accounts",
            "id, tag, amount FROM %s.holds", "id, cart, amount FROM %s.items")) {
      String query = "SELECT " + rows + " ORDER BY id";
      assertThat(target.server.rows(query.formatted(target.schema)))
          .isEqualTo(source.server.rows(query.formatted(source.schema)));
    }
  }

  @AfterEach
  void endEverything() throws Exception {
    isOver = true;
    threads.shutdownNow();
    if (copy != null) {
      kill();
    }
    try (FlakyProxy first = source.proxy;
        FlakyProxy second = target.proxy) {
      run("copy", "--stop-changes");
    }
  }

  private void killTheFirstRun() throws Exception {
    follow();
    while (target.proxy.connections() == 0) {
      requireRunning();
    }
    Thread.sleep(random.nextInt(1200));
    kill();
    assertThat(target.tables()).isIn(0L, 2L);
  }

  private void breakConnections() throws InterruptedException {
    Thread.sleep(random.nextInt(200));
    switch (random.nextInt(5)) {
      case 0 -> source.proxy.reset();
      case 1 -> target.proxy.reset();
      case 2 -> source.proxy.resetOne(random.nextInt(100));
      case 3 -> target.proxy.resetBefore("COMMIT");
      default -> target.proxy.resetAfter("COMMIT");
    }
  }

  /** Reads the sum again and again, also in the middle of rounds. Gives how many states it saw. */
  private int watchTheSum() throws SQLException, InterruptedException {
    Set<Long> states = new HashSet<>();
    while (target.tables() == 0) {
      Thread.sleep(50);
    }
    try (Connection connection = DriverManager.getConnection(target.url());
        Statement statement = connection.createStatement()) {
      for (boolean isLast = false; !isLast; Thread.sleep(10)) {
        isLast = isOver;
        try (ResultSet row =
            statement.executeQuery(LedgerWriter.SUM + ", (SELECT SUM(id) FROM accounts)")) {
          row.next();
          assertThat(row.getLong(1)).as("the sum, with the seed %d", SEED).isEqualTo(TOTAL);
          states.add(row.getLong(2));
        }
      }
    }
    return states.size();
  }

  private long sumInTarget() {
    return Long.parseLong(
        target
            .server
            .rows(LedgerWriter.SUM.replace("FROM ", "FROM " + target.schema + "."))
            .get(0));
  }

  /** Waits for a row that is written now. */
  private void awaitCatchingUp() throws Exception {
    int key = - ++markers;
    source.server.execute("INSERT INTO " + source.schema + ".accounts VALUES (" + key + ", 0)");
    while (target.tables() == 0
        || target.server.count(target.schema + ".accounts WHERE id = " + key) == 0) {
      requireRunning();
    }
    assertThat(sumInTarget()).isEqualTo(TOTAL);
  }

  private void requireRunning() throws IOException, InterruptedException {
    if (copy.waitFor(30, TimeUnit.MILLISECONDS)) {
      throw new AssertionError("The copy has ended:\n" + Files.readString(printed));
    }
  }

  private void follow() throws IOException {
    printed = Files.createTempFile(folder, "follow", ".txt");
    copy = CommandProcess.start(printed, arguments("copy", "--follow"));
  }

  private void kill() throws InterruptedException {
    copy.destroyForcibly().waitFor();
  }

  private String run(String... command) {
    return Launcher.execute(0, arguments(command));
  }

  private String[] arguments(String... command) {
    return Stream.concat(
            Stream.of(command),
            Stream.of("--table=*", "--from=" + source.proxiedUrl(), "--to=" + target.proxiedUrl()))
        .toArray(String[]::new);
  }
}
