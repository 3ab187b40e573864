package dev.isochron.it.servers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Other programs, and the scratch folders that they work in. */
public final class Programs {
  static final boolean AS_ROOT = System.getProperty("user.name").equals("root");

  private Programs() {}

  public static boolean isOnPath(String name) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, name)));
  }

  /** One of the running JDK's programs. */
  public static String ofJdk(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /** What starts a command that refuses to run as root, and that must own these paths. */
  static List<String> unprivileged(Path... owned) throws IOException {
    if (!AS_ROOT) {
      return List.of();
    }
    for (Path path : owned) {
      Files.setAttribute(path, "unix:uid", 65_534);
    }
    return List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");
  }

  static Process start(List<String> command, Path log) throws IOException {
    return new ProcessBuilder(command)
        .directory(log.getParent().toFile())
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
        .start();
  }

  public static void run(List<String> command, Path log) throws IOException, InterruptedException {
    if (start(command, log).waitFor() != 0) {
      throw new IOException(command + " failed:\n" + Files.readString(log));
    }
  }

  /**
   * Starts a server until the tests end, and gives the result of the first call that it answers.
   */
  static <T> T serve(List<String> command, Path log, Callable<T> call) throws Exception {
    Process process = start(command, log);
    AtExit.run(() -> stop(process));
    long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos();
    while (true) {
      try {
        return call.call();
      } catch (SQLException | IOException notYet) {
        if (!process.isAlive() || System.nanoTime() > deadline) {
          throw new IOException("it did not start:\n" + Files.readString(log), notYet);
        }
        Thread.sleep(200);
      }
    }
  }

  private static void stop(Process process) throws InterruptedException {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroy();
    if (!process.waitFor(15, TimeUnit.SECONDS)) {
      process.destroyForcibly().waitFor();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** A folder that is deleted when the tests end. */
  public static Path scratch(String name) throws IOException {
    Path folder = Files.createTempDirectory("isochron-" + name + "-");
    AtExit.run(() -> delete(folder));
    return folder;
  }

  /** Every file below the folder whose name matches. */
  static List<Path> findAll(Path folder, String name) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(path -> path.getFileName().toString().matches(name)).toList();
    }
  }

  static void delete(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
