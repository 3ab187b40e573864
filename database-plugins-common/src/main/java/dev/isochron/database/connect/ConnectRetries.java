package dev.isochron.database.connect;

import dev.isochron.database.connect.login.Timing;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tries to connect until that works, fails for good, or the retry timeout has passed. */
final class ConnectRetries {
  private static final Logger LOG = LoggerFactory.getLogger(ConnectRetries.class);
  private static final long LONGEST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(10);

  private ConnectRetries() {}

  /** One try. */
  interface Attempt<T> {
    T run() throws ConnectAttemptException, InterruptedException;
  }

  static <T> T run(Duration retryTimeout, Duration firstPause, Attempt<T> attempt) {
    long start = System.nanoTime();
    int tries = 0;
    try {
      while (true) {
        tries++;
        try {
          return attempt.run();
        } catch (ConnectAttemptException failure) {
          long spent = System.nanoTime() - start;
          long left = retryTimeout.toNanos() - spent;
          if (!failure.isTransient() || left <= 0) {
            throw giveUp(failure, tries, spent);
          }
          long pause = Math.min(left, pauseNanos(firstPause, tries));
          LOG.warn(
              "Try {} failed, and the next is in {}. {}",
              tries,
              Timing.inSeconds(pause),
              failure.fault().problem());
          TimeUnit.NANOSECONDS.sleep(pause);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FaultException(
          "Connecting to the database was interrupted after " + count(tries) + ".",
          "Run the pipeline again, unless it was meant to stop.");
    }
  }

  /** The jitter keeps a run's tasks from all coming back at the same moment. */
  static long pauseNanos(Duration firstPause, int failedTries) {
    double full =
        Math.min((double) LONGEST_PAUSE_NANOS, firstPause.toNanos() * Math.pow(2, failedTries - 1));
    return (long) (full * ThreadLocalRandom.current().nextDouble(0.5, 1));
  }

  private static FaultException giveUp(ConnectAttemptException last, int tries, long spentNanos) {
    Fault fault = last.fault();
    if (tries > 1 || last.isTransient()) {
      fault =
          fault.adding(
              "Gave up after " + count(tries) + " in " + Timing.inSeconds(spentNanos) + ".");
    }
    return new FaultException(fault, last.getCause());
  }

  private static String count(int tries) {
    return tries == 1 ? "1 try" : tries + " tries";
  }
}
