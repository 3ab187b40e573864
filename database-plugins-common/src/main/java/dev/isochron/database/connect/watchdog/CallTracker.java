package dev.isochron.database.connect.watchdog;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.atomic.AtomicLong;

/** Tells the watchdog which call, if any, is inside the driver. It is on the path of every row. */
public final class CallTracker {
  public static final long NONE = 0;

  private final AtomicLong current = new AtomicLong(NONE);
  private long count;
  private long threadId;

  public void enter() {
    threadId = Thread.currentThread().getId();
    current.lazySet(++count);
  }

  public void leave() {
    current.lazySet(NONE);
  }

  /** A number that no other call has. */
  public long current() {
    return current.get();
  }

  /** Of the current call's thread, so read {@link #current} first. Constant if the JVM has none. */
  long cpuNanos() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return threads.isThreadCpuTimeSupported() ? threads.getThreadCpuTime(threadId) : -1;
  }
}
