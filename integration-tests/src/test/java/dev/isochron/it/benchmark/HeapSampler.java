package dev.isochron.it.benchmark;

import dev.isochron.it.servers.Jcmd;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Finds the most that a JVM keeps alive during some work. Each look stops it for a full collection.
 */
final class HeapSampler {
  private HeapSampler() {}

  /** In megabytes, above what was alive before. The work takes about this long. */
  static double growthDuring(Copy.Timed work, long pid, Duration expected, int looks)
      throws Exception {
    long before = new Jcmd(pid).liveHeapBytes();
    FutureTask<Void> running =
        new FutureTask<>(
            () -> {
              work.run();
              return null;
            });
    new Thread(running, "sampled-copy").start();
    long most = before;
    while (true) {
      try {
        running.get(expected.toMillis() / (looks + 1), TimeUnit.MILLISECONDS);
        return (most - before) / 1e6;
      } catch (TimeoutException stillRunning) {
        most = Math.max(most, new Jcmd(pid).liveHeapBytes());
      }
    }
  }
}
