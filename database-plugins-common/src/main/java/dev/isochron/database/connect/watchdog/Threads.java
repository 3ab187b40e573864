package dev.isochron.database.connect.watchdog;

/** Waits for a thread that looks after a connection to let go of it. */
public final class Threads {
  private static final long STOP_MILLIS = 5000;

  private Threads() {}

  /** Gives it a few seconds, unless the caller is interrupted. */
  public static boolean hasEnded(Thread thread) {
    try {
      thread.join(STOP_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return !thread.isAlive();
  }
}
