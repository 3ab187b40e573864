package dev.isochron.sandbox;

import io.cdap.cdap.StandaloneMain;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.hadoop.fs.FileUtil;

/**
 * Starts CDAP. The arguments are its folder, the folder of system artifacts, and the port. The
 * subfolder {@code conf} must be first on the class path, and {@code tmp} the temporary folder.
 */
public final class Boot {
  private static final long SHUTDOWN_LIMIT_MILLIS = 30_000;
  private static final long STEP_MILLIS = 250;

  private Boot() {}

  /** Runs CDAP until standard input ends, which it does however the parent process dies. */
  public static void main(String[] args) throws Exception {
    Path folder = Path.of(args[0]);
    try (FileChannel lock =
        FileChannel.open(
            folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      // The CDAP of a killed parent may still be shutting down.
      lock.lock();
      // A killed run leaves its configuration there, with the password.
      FileUtil.fullyDeleteContents(folder.resolve("tmp").toFile());
      Thread watcher = new Thread(Boot::exitWithParent, "parent-watcher");
      watcher.start();
      new SiteConfiguration(folder, Path.of(args[1]), Integer.parseInt(args[2])).write();
      StandaloneMain.main(new String[0]);
      watcher.join();
    }
  }

  private static void exitWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      System.err.println("Lost the parent process: " + e);
    }
    new Thread(() -> System.exit(0), "exit").start();
    try {
      for (long waited = 0; waited < SHUTDOWN_LIMIT_MILLIS; waited += STEP_MILLIS) {
        wakeLogPublisher();
        Thread.sleep(STEP_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Runtime.getRuntime().halt(1);
  }

  /** Preview's log publisher would hold up the shutdown, waiting ten seconds for a message. */
  private static void wakeLogPublisher() {
    Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("TMSLogPublisher"))
        .filter(thread -> thread.getState() == Thread.State.TIMED_WAITING)
        .forEach(Thread::interrupt);
  }
}
