package dev.isochron.sandbox;

import com.google.common.base.Throwables;
import io.cdap.cdap.common.app.MainClassLoader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.annotation.Nullable;
import org.apache.hadoop.fs.FileUtil;

/**
 * Starts CDAP. The arguments are its folder, the folder of system artifacts, and the port. The
 * subfolder {@code conf} must be first on the class path, and {@code tmp} the temporary folder.
 */
public final class Boot {
  private static final long SHUTDOWN_LIMIT_MILLIS = 30_000;
  private static final long STEP_MILLIS = 250;

  private static final long SWEEP_MILLIS = 100;
  private static final long LAST_SWEEP_LIMIT_NANOS = TimeUnit.SECONDS.toNanos(10);

  @Nullable private static volatile Leases leases;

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
      int port = Integer.parseInt(args[2]);
      String token = start(folder, Path.of(args[1]), port);
      Leases watched = new Leases(folder.resolve("leases"), port, token);
      leases = watched;
      // A temporary file is its owner's alone.
      Path draft = Files.writeString(Files.createTempFile("token", ""), token);
      Files.move(draft, folder.resolve("token"), StandardCopyOption.ATOMIC_MOVE);
      while (leases != null) {
        watched.sweep();
        Thread.sleep(SWEEP_MILLIS);
      }
      watcher.join();
    }
  }

  private static String start(Path folder, Path artifacts, int port) {
    try {
      ClassLoader cdap = Objects.requireNonNull(MainClassLoader.createFromContext());
      Thread.currentThread().setContextClassLoader(cdap);
      return (String)
          cdap.loadClass(Server.class.getName())
              .getMethod("start", Path.class, Path.class, int.class)
              .invoke(null, folder, artifacts, port);
    } catch (ReflectiveOperationException e) {
      System.err.println("CDAP could not start: " + Throwables.getStackTraceAsString(e));
      // Its shutdown hook would wait for services that never started.
      Runtime.getRuntime().halt(1);
      throw new IllegalStateException(e);
    }
  }

  /** A killed parent's run and secrets go first, while CDAP still answers. */
  private static void sweepLastTime() {
    Leases watched = leases;
    leases = null;
    long start = System.nanoTime();
    do {
      // A dying process may close its pipe before its lease.
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(SWEEP_MILLIS));
    } while (watched != null
        && !watched.sweep()
        && System.nanoTime() - start < LAST_SWEEP_LIMIT_NANOS);
  }

  private static void exitWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      System.err.println("Lost the parent process: " + e);
    }
    sweepLastTime();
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
