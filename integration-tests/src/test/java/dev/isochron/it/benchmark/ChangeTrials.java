package dev.isochron.it.benchmark;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isochron.it.servers.Jcmd;
import dev.isochron.it.servers.Programs;
import dev.isochron.it.servers.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** Timed rounds of changes in one direction. The source keeps a log of its rows' changes. */
final class ChangeTrials {
  private static final double MOST_OF_A_FULL_COPY = 0.2;
  private static final int WARM_UP_ROUNDS = 3;
  private static final int MILLIS_UNTIL_IT_RESTS = 350;
  private static final int WRITING_SECONDS = 60;
  private static final int PARTS = 3;
  private static final int HEAP_LOOKS = 3;
  private static final double MOST_LAG_SECONDS = 5;
  private static final double MOST_HEAP_GROWTH_MB = 10;

  private final Direction direction;
  private final TestServer from;
  private final TestServer to;
  private final long rows;
  private final CommandCopier command = new CommandCopier();
  private final StringBuilder report = new StringBuilder();
  private final Path log = Programs.scratch("changes").resolve("programs.log");
  private int batches;
  private int probes;
  private volatile boolean isWriting;

  ChangeTrials(Direction direction, TestServer from, TestServer to, long rows) throws IOException {
    this.direction = direction;
    this.from = from;
    this.to = to;
    this.rows = rows;
  }

  /** Rounds with a hundredth of the rows changed, against full copies. */
  List<Target> changes(int rounds) throws Exception {
    String table = direction.from.filledTable(from, rows);
    Timings full = new Timings();
    Timings whole = new Timings();
    Timings own = new Timings();
    for (int round = 0; round < rounds; round++) {
      settle();
      full.add(Timings.secondsOf(() -> command.copy(from, to, table)));
      check(table);
      to.execute("DROP TABLE " + table);
    }
    command.copy(from, to, table, "--changes");
    for (int round = 0; round < rounds; round++) {
      changeAHundredth(table);
      settle();
      whole.add(Timings.secondsOf(() -> command.copy(from, to, table, "--changes", "--json")));
      String printed = command.output();
      own.add(
          new ObjectMapper()
              .readTree(printed.substring(printed.indexOf("{\"status")))
              .get("roundSeconds")
              .asDouble());
      check(table);
    }
    Timings running = whileFollowing(table, rounds);
    end(table);
    report.append("\n| | Median, s | Range, s | Time, full copy = 1 |\n|---|---|---|---|\n");
    line("A full copy", full, full);
    line("1% changed: --changes, the whole command", whole, full);
    line("1% changed: its round alone", own, full);
    line("1% changed: a round of --follow", running, full);
    return List.of(
        Target.atMost(
            "The round of --changes, time against a full copy",
            own.median() / full.median(),
            MOST_OF_A_FULL_COPY),
        Target.atMost(
            "A round of --follow, time against a full copy",
            running.median() / full.median(),
            MOST_OF_A_FULL_COPY));
  }

  /** The process is suspended while the rows change, so that one round meets them all. */
  private Timings whileFollowing(String table, int rounds) throws Exception {
    Timings times = new Timings();
    Process copy = command.startCopy(from, to, table, "--follow");
    try {
      lag(table, copy);
      for (int round = -WARM_UP_ROUNDS; round < rounds; round++) {
        // By now it rests, after a round that has found nothing.
        Thread.sleep(MILLIS_UNTIL_IT_RESTS);
        signal("STOP", copy);
        int probe;
        try {
          changeAHundredth(table);
          probe = probe(table);
          settle();
        } finally {
          signal("CONT", copy);
        }
        double seconds = secondsUntil(probe, table, copy);
        if (round >= 0) {
          times.add(seconds);
        }
      }
    } finally {
      copy.destroy();
      copy.waitFor();
    }
    check(table);
    return times;
  }

  private void signal(String name, Process copy) throws IOException, InterruptedException {
    Programs.run(List.of("sh", "-c", "kill -" + name + " " + copy.pid()), log);
  }

  /** They are spread over the whole table. Nine in ten are updated, and the others deleted. */
  private void changeAHundredth(String table) {
    int batch = 1 + (batches++ % 99);
    from.execute("DELETE FROM %s WHERE id %% 1000 = %d".formatted(table, batch));
    from.execute(
        "UPDATE %s SET quantity = quantity + 1 WHERE id %% 100 = %d".formatted(table, batch));
  }

  private void line(String title, Timings times, Timings full) {
    report.append(
        String.format(
            Locale.ROOT,
            "| %s | %s | %.2f |%n",
            title,
            times.cells(),
            times.median() / full.median()));
  }

  /** The lag and the live heap of --follow, beside one writer at full speed. */
  List<Target> follow() throws Exception {
    String table = direction.from.filledTable(from, rows);
    command.copy(from, to, table, "--changes");
    settle();
    Process copy = command.startCopy(from, to, table, "--follow");
    List<Part> parts = new ArrayList<>();
    try {
      lag(table, copy);
      isWriting = true;
      FutureTask<Double> writer = new FutureTask<>(() -> write(table));
      new Thread(writer, "writer").start();
      for (int part = 0; part < PARTS; part++) {
        parts.add(watch(table, copy));
      }
      isWriting = false;
      report.append(
          String.format(
              Locale.ROOT, "%n--follow, beside %,.0f commits a second%n%n", writer.get()));
      lag(table, copy);
    } finally {
      isWriting = false;
      copy.destroy();
      copy.waitFor();
    }
    check(table);
    end(table);
    report.append(
        "| Third of the time | Median lag, s | Range, s | Live heap, MB |\n|---|---|---|---|\n");
    for (int i = 0; i < PARTS; i++) {
      report.append(
          String.format(
              Locale.ROOT,
              "| %d | %s | %.1f |%n",
              i + 1,
              parts.get(i).lags.cells(),
              parts.get(i).heapMb));
    }
    Part last = parts.get(PARTS - 1);
    return List.of(
        Target.atMost(
            "--follow, median lag in the last third, s", last.lags.median(), MOST_LAG_SECONDS),
        Target.atMost(
            "--follow, growth of the live heap, MB",
            last.heapMb - parts.get(0).heapMb,
            MOST_HEAP_GROWTH_MB));
  }

  private record Part(Timings lags, double heapMb) {}

  private Part watch(String table, Process copy) throws Exception {
    Timings lags = new Timings();
    long heap = 0;
    for (int look = 0; look < HEAP_LOOKS; look++) {
      long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(WRITING_SECONDS) / PARTS / HEAP_LOOKS;
      while (System.nanoTime() - end < 0) {
        lags.add(lag(table, copy));
      }
      heap = Math.max(heap, new Jcmd(copy.pid()).liveHeapBytes());
    }
    return new Part(lags, heap / 1e6);
  }

  /** The seconds from a commit to row 0, which the writer leaves alone, until the target has it. */
  private double lag(String table, Process copy) throws Exception {
    return secondsUntil(probe(table), table, copy);
  }

  private int probe(String table) {
    int probe = - ++probes;
    from.execute("UPDATE %s SET quantity = %d WHERE id = 0".formatted(table, probe));
    return probe;
  }

  private double secondsUntil(int probe, String table, Process copy) throws Exception {
    return Timings.secondsOf(
        () -> {
          while (to.count(table + " WHERE id = 0 AND quantity = " + probe) == 0) {
            if (copy.waitFor(20, TimeUnit.MILLISECONDS)) {
              throw new IllegalStateException("isochron copy --follow ended:\n" + command.output());
            }
          }
        });
  }

  /** Updates random rows, one to a transaction. Gives the commits a second. */
  private double write(String table) throws SQLException {
    Random random = new Random(1);
    try (Connection connection =
            DriverManager.getConnection(from.url(), from.user(), from.password());
        PreparedStatement update =
            connection.prepareStatement(
                "UPDATE " + table + " SET quantity = quantity + 1 WHERE id = ?")) {
      long start = System.nanoTime();
      long commits = 0;
      for (; isWriting; commits++) {
        update.setLong(1, random.nextLong(1, rows));
        update.executeUpdate();
      }
      return commits * 1e9 / (System.nanoTime() - start);
    }
  }

  /** Pages that wait for the disk can hold up the next DROP TABLE for longer than a round takes. */
  private void settle() throws IOException, InterruptedException {
    direction.from.settle(from);
    direction.to.settle(to);
    Programs.run(List.of("sync"), log);
  }

  private void check(String table) {
    String expected = direction.from.checksum(from, table);
    String found = direction.to.checksum(to, table);
    if (!found.equals(expected)) {
      throw new IllegalStateException(
          "%s has the count and checksum %s, not %s".formatted(table, found, expected));
    }
  }

  private void end(String table) throws IOException, InterruptedException {
    command.copy(from, to, table, "--stop-changes");
    to.execute("DROP TABLE " + table);
    from.execute("DROP TABLE " + table);
  }

  /** All that was measured, in Markdown. */
  String report() {
    return report.toString();
  }
}
