package dev.isochron.it.servers;

import java.util.ArrayDeque;
import java.util.Deque;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** Stops what the tests share, last first: after the last test, or when the JVM is interrupted. */
public final class AtExit implements LauncherSessionListener {
  private static final Deque<AutoCloseable> SHARED = new ArrayDeque<>();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(AtExit::closeAll));
  }

  public static synchronized void run(AutoCloseable step) {
    SHARED.push(step);
  }

  @Override
  public void launcherSessionClosed(LauncherSession session) {
    closeAll();
  }

  private static synchronized void closeAll() {
    while (!SHARED.isEmpty()) {
      try {
        SHARED.pop().close();
      } catch (Exception e) {
        System.err.println("Could not clean up after the tests: " + e);
      }
    }
  }
}
