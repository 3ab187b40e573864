package dev.isochron.it.servers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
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
