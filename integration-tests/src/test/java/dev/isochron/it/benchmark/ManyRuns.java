package dev.isochron.it.benchmark;

import dev.isochron.it.pipelines.TestStage;
import dev.isochron.it.servers.Jcmd;
import dev.isochron.it.servers.TestServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Measures what many different small pipelines leave in one CDAP's memory. */
final class ManyRuns {
  private static final int WARM_UP_RUNS = 4;
  private static final int RUNS_PER_LINE = 20;
  private static final double MOST_MEGABYTES_PER_RUN = 2;

  /** CDAP closes a run's class loaders a moment after it ends, and the drivers follow. */
  private static final Duration SETTLING = Duration.ofSeconds(5);

  private final PipelineCopier cdap;
  private final List<TestServer> servers;

  /** The copies go from each server to the next, in turn. */
  ManyRuns(PipelineCopier cdap, List<TestServer> servers) {
    this.cdap = cdap;
    this.servers = servers;
  }

  /** Prints a table as it goes. */
  Target measure(int runs) throws Exception {
    for (int run = 0; run < WARM_UP_RUNS; run++) {
      copy(run);
    }
    System.out.println("| Runs | Live heap, MB | Metaspace, MB | Resident, MB |");
    System.out.println("|---|---|---|---|");
    double first = keptMegabytes(0);
    double last = first;
    for (int run = 1; run <= runs; run++) {
      copy(WARM_UP_RUNS + run);
      if (run % RUNS_PER_LINE == 0 || run == runs) {
        last = keptMegabytes(run);
      }
    }
    return Target.atMost(
        "Heap and metaspace that a run leaves, MB", (last - first) / runs, MOST_MEGABYTES_PER_RUN);
  }

  private void copy(int number) throws Exception {
    TestServer from = servers.get(number % servers.size());
    TestServer to = servers.get((number + 1) % servers.size());
    String columns = "id INT PRIMARY KEY, note" + number + " VARCHAR(20)";
    String source = from.table(columns, "1, 'one'", "2, 'two'");
    String target = to.table(columns);
    cdap.prepare(
            TestStage.source("source", from).with("tableName", source),
            TestStage.sink("sink", to, target))
        .run();
    if (!to.rows("SELECT * FROM " + target + " ORDER BY id")
        .equals(from.rows("SELECT * FROM " + source + " ORDER BY id"))) {
      throw new IllegalStateException(target + " differs from its source");
    }
  }

  private double keptMegabytes(int runs) throws IOException, InterruptedException {
    Thread.sleep(SETTLING.toMillis());
    double resident = residentBytes() / 1e6;
    Jcmd jvm = new Jcmd(cdap.pid());
    // What has a finalizer or a cleaner outlives the first collection.
    jvm.run("GC.run");
    double heap = jvm.liveHeapBytes() / 1e6;
    double metaspace = jvm.metaspaceBytes() / 1e6;
    System.out.printf(
        Locale.ROOT, "| %d | %.0f | %.0f | %,.0f |%n", runs, heap, metaspace, resident);
    return heap + metaspace;
  }

  private long residentBytes() throws IOException {
    Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(cdap.pid())).start();
    String kibibytes = new String(ps.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return Long.parseLong(kibibytes.strip()) * 1024;
  }
}
