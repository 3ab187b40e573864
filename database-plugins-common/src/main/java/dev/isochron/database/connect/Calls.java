package dev.isochron.database.connect;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;

/** Tells the watchdog which call, if any, is inside the driver. It is on the path of every row. */
final class Calls {
  static final long NONE = 0;

  private final AtomicLong current = new AtomicLong(NONE);
  private long count;
  private long threadId;

  void enter() {
    threadId = Thread.currentThread().getId();
    current.lazySet(++count);
  }

  void leave() {
    current.lazySet(NONE);
  }

  <T> T await(Request<T> request) throws SQLException {
    enter();
    try {
      return request.send();
    } finally {
      leave();
    }
  }

  /** A number that no other call has. */
  long current() {
    return current.get();
  }

  /** Of the current call's thread, so read {@link #current} first. Constant if the JVM has none. */
  long cpuNanos() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return threads.isThreadCpuTimeSupported() ? threads.getThreadCpuTime(threadId) : -1;
  }
}
