package dev.isochron.cli.cdap;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells when the home's disk is full, which CDAP hides behind retries and stopped services. */
public final class FullDisk {
  /** Begins the cause of a run, whose log does not say which disk it was. */
  public static final String ANY_DISK = "A disk that the run writes to is full. ";

  /** With less, CDAP fails to unpack its own plugins, logs nothing, and keeps trying. */
  private static final long MEGABYTES_TO_START = 100;

  private static final long MEGABYTES_OF_A_FULL_DISK = 5;

  /** A database's own full disk has the same words, but in the driver's exception. */
  private static final Pattern NO_SPACE =
      Pattern.compile(
          "(?:IO|FileSystem|FileNotFound)Exception: .*(?:No space left on device|quota exceeded)");

  private final Path logs;
  private final FreeSpace free;

  interface FreeSpace {
    long megabytes() throws IOException;
  }

  FullDisk(Path logs, FreeSpace free) {
    this.logs = logs;
    this.free = free;
  }

  public static FullDisk of(Home home) throws IOException {
    Path logs = home.subfolder("logs");
    return new FullDisk(logs, () -> Files.getFileStore(logs).getUsableSpace() / 1_000_000);
  }

  /** Whether a log tells of a file that could not be written for want of space. */
  public static boolean isIn(String log) {
    return NO_SPACE.matcher(log).find();
  }

  public void checkRoomToStart() throws IOException {
    long megabytes = free.megabytes();
    if (megabytes < MEGABYTES_TO_START) {
      throw new CliException(
          "The disk of %s is too full for CDAP to start: it needs %d MB, and %d are free. Free some space, or use another --home."
              .formatted(logs.getParent(), MEGABYTES_TO_START, megabytes));
    }
  }

  /** Gives a failure of the home's CDAP as it is, unless the disk is to blame. */
  public CliException explain(CliException failure) {
    String message = String.valueOf(failure.getMessage());
    try {
      // CDAP deletes what it could not finish, so there may be room again.
      if (free.megabytes() >= MEGABYTES_OF_A_FULL_DISK && !wasFull(message)) {
        return failure;
      }
    } catch (IOException e) {
      failure.addSuppressed(e);
      return failure;
    }
    return new CliException(
        "The disk of %s is full. Free some space and restart the sandbox, if one runs, or use another --home.\n%s"
            .formatted(logs.getParent(), message),
        failure);
  }

  /** A stage's failure has its own cause, and a sandbox's log may tell of one long past. */
  private boolean wasFull(String message) throws IOException {
    if (message.contains("Stage '") || message.startsWith(ANY_DISK)) {
      return false;
    }
    if (message.contains("No space left on device")) {
      return true;
    }
    Optional<Path> latest;
    try (Stream<Path> files = Files.list(logs)) {
      latest = files.filter(Files::isRegularFile).max(Comparator.naturalOrder());
    }
    if (latest.isEmpty()) {
      return false;
    }
    // The disk may have cut a character short.
    try (Stream<String> lines = Files.lines(latest.get(), StandardCharsets.ISO_8859_1)) {
      return lines.anyMatch(FullDisk::isIn);
    }
  }
}
