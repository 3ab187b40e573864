package dev.isochron.database.connect.watchdog;

import dev.isochron.database.connect.driver.ServerSession;
import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.connect.login.PhysicalConnection;
import dev.isochron.database.connect.login.Timing;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Cuts a connection on which a call waits for an answer that will never come. Silence alone proves
 * nothing, so it goes by what the server says over another connection, and in doubt it waits on.
 */
final class Watchdog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);

  /** This many checks must agree, since an answer may be on its way. */
  private static final int CHECKS_BEFORE_A_CUT = 4;

  /** A thread that is blocked on a socket uses none; one that moves bytes, however slowly, does. */
  private static final long CPU_NANOS_OF_PROGRESS = TimeUnit.MILLISECONDS.toNanos(1);

  private final PhysicalConnection physical;
  private final SessionProbe probe;
  private final ConnectionSpec spec;
  private final CallTracker calls = new CallTracker();
  private final Thread thread;
  @Nullable private volatile String reasonForCut;

  /** Starts its thread. */
  Watchdog(PhysicalConnection physical, SessionProbe probe, ConnectionSpec spec) {
    this.physical = physical;
    this.probe = probe;
    this.spec = spec;
    this.thread = new Thread(this::watch, "isochron-watchdog");
    thread.setDaemon(true);
    thread.start();
  }

  CallTracker calls() {
    return calls;
  }

  /** A whole sentence, once the connection has been cut. */
  Optional<String> reasonForCut() {
    return Optional.ofNullable(reasonForCut);
  }

  private void watch() {
    Wait wait = null;
    try {
      while (reasonForCut == null) {
        TimeUnit.NANOSECONDS.sleep(spec.timing(Timing.CHECK_INTERVAL).toNanos());
        long call = calls.current();
        if (call == CallTracker.NONE) {
          wait = null;
        } else if (wait == null || wait.hasMoved()) {
          wait = new Wait(call);
        } else {
          wait.check();
        }
      }
    } catch (InterruptedException sessionClosed) {
      Thread.currentThread().interrupt();
    }
  }

  /** Waits for the thread, whose class loader may be discarded next. */
  @Override
  public void close() {
    thread.interrupt();
    if (!Threads.hasEnded(thread)) {
      LOG.debug("The watchdog is still waiting for a check.");
    }
  }

  /** One call's silence, and what the checks have found during it. */
  private final class Wait {
    private final long call;
    private final long start = System.nanoTime();
    private long cpuNanos = calls.cpuNanos();
    private long lastReached = start;
    private int timesUnreachable;
    private int timesNotWorking;

    Wait(long call) {
      this.call = call;
    }

    boolean hasMoved() {
      long before = cpuNanos;
      boolean isSameCall = calls.current() == call;
      cpuNanos = calls.cpuNanos();
      return !isSameCall || cpuNanos - before > CPU_NANOS_OF_PROGRESS;
    }

    void check() throws InterruptedException {
      Optional<ServerSession.Activity> answer = probe.activity();
      if (answer.isPresent()) {
        timesUnreachable = 0;
        lastReached = System.nanoTime();
        weigh(answer.get());
      } else if (++timesUnreachable >= CHECKS_BEFORE_A_CUT
          && System.nanoTime() - lastReached >= spec.timing(Timing.UNREACHABLE_TIMEOUT).toNanos()) {
        cut("the server cannot be reached", false);
      }
    }

    private void weigh(ServerSession.Activity activity) throws InterruptedException {
      if (activity == ServerSession.Activity.WORKING) {
        timesNotWorking = 0;
      } else if (activity != ServerSession.Activity.UNKNOWN
          && ++timesNotWorking >= CHECKS_BEFORE_A_CUT) {
        boolean isGone = activity == ServerSession.Activity.GONE;
        cut(
            isGone
                ? "the server no longer has its session"
                : "the server is itself waiting for this client",
            !isGone);
      }
    }

    private void cut(String finding, boolean serverHasSession) throws InterruptedException {
      if (calls.current() != call) {
        return;
      }
      String reason =
          "The connection was lost: it was silent for "
              + Timing.inSeconds(System.nanoTime() - start)
              + " and "
              + finding
              + ", so it was cut.";
      reasonForCut = reason;
      LOG.warn(reason);
      try {
        // First, because the cut makes the task close its session, which stops this thread.
        if (serverHasSession) {
          probe.endAbandonedSession();
        }
      } finally {
        physical.cut();
      }
    }
  }
}
