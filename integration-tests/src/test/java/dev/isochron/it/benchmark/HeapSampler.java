package dev.isochron.it.benchmark;

import dev.isochron.it.servers.Programs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the most that a JVM keeps alive during some work. Each look stops it for a full collection.
 */
final class HeapSampler {
  private static final Pattern TOTAL = Pattern.compile("Total\\s+\\d+\\s+(\\d+)");

  private HeapSampler() {}

  /** In megabytes, above what was alive before. The work takes about this long. */
  static double growthDuring(Copy.Timed work, long pid, Duration expected, int looks)
      throws Exception {
    long before = liveBytes(pid);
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
        most = Math.max(most, liveBytes(pid));
      }
    }
  }

  private static long liveBytes(long pid) throws IOException {
    Process jcmd =
        new ProcessBuilder(Programs.ofJdk("jcmd"), Long.toString(pid), "GC.class_histogram")
            .redirectErrorStream(true)
            .start();
    String histogram = new String(jcmd.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    Matcher total = TOTAL.matcher(histogram);
    if (!total.find()) {
      throw new IOException("jcmd gave no total:\n" + histogram);
    }
    return Long.parseLong(total.group(1));
  }
}
