package dev.isochron.cli.cdap;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder that keeps the embedded CDAP's data and the logs between runs. */
public final class Home {
  private static final String FORMAT_FILE = "isochron-home-format";
  private static final String FORMAT = "1";
  private static final String SANDBOX_FILE = "sandbox-url";
  private static final DateTimeFormatter LOG_TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Path folder;

  private Home(Path folder) {
    this.folder = folder;
  }

  /** Creates the folder if need be, and refuses one that is not ours to write in. */
  public static Home open(Path path) throws IOException {
    Path folder = path.toAbsolutePath().normalize();
    if (folder.toString().contains(File.pathSeparator)) {
      throw new CliException(
          "The path of --home cannot hold a '" + File.pathSeparator + "': " + folder);
    }
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new CliException("--home " + folder + " is a file. Name a folder.");
    }
    Files.createDirectories(folder);
    Path format = folder.resolve(FORMAT_FILE);
    if (!Files.exists(format)) {
      try (Stream<Path> entries = Files.list(folder)) {
        if (entries.anyMatch(entry -> !entry.getFileName().toString().startsWith(FORMAT_FILE))
            && !Files.exists(format)) {
          throw new CliException(
              "--home " + folder + " holds other files. Name a new or empty folder.");
        }
      }
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        // It will hold pipelines, passwords and all.
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      }
      // Another command may be making this home too.
      Path draft = Files.writeString(Files.createTempFile(folder, FORMAT_FILE, ""), FORMAT + "\n");
      Files.move(draft, format, StandardCopyOption.ATOMIC_MOVE);
    }
    String found = Files.readString(format).trim();
    if (!found.equals(FORMAT)) {
      throw new CliException(
          "%s has format '%s', and this release reads format %s. Use a newer Isochron, or another --home."
              .formatted(folder, found, FORMAT));
    }
    return new Home(folder);
  }

  /** The lock of whoever runs this home's CDAP, unless another has it. */
  public Optional<HomeLock> tryLock() throws IOException {
    Optional<HomeLock> lock = HomeLock.tryOn(folder.resolve("lock"));
    if (lock.isPresent()) {
      // Its port may be anyone's by now.
      Files.deleteIfExists(folder.resolve(SANDBOX_FILE));
    }
    return lock;
  }

  /** Waits for the lock of this name, which keeps two commands from doing one step at once. */
  public HomeLock awaitTurn(String name) throws IOException {
    return HomeLock.await(folder.resolve(name + ".lock"));
  }

  public CdapLease newLease() throws IOException {
    return new CdapLease(subfolder("cdap/leases"));
  }

  /** CDAP writes it once it is up. */
  public Path tokenFile() {
    return folder.resolve("cdap/token");
  }

  /** A client of this home's CDAP, which is up at that address. */
  CdapClient clientOf(URI address) throws IOException {
    if (!Files.exists(tokenFile())) {
      throw new CliException(
          "The sandbox at " + address + " has no token. Stop it, and start it with this release.");
    }
    return new CdapClient(address, "default", Credentials.fromFile(tokenFile()));
  }

  /** The sandbox of the home at this path, if there are both. Nothing is created. */
  public static Optional<CdapClient> sandboxIn(Path path) throws IOException {
    return new Home(path.toAbsolutePath().normalize()).sandbox();
  }

  /** Publishes the sandbox's address, which is valid while the caller holds the home's lock. */
  public void announceSandbox(URI address) throws IOException {
    Path draft = Files.writeString(folder.resolve(SANDBOX_FILE + ".new"), address + "\n");
    Files.move(draft, folder.resolve(SANDBOX_FILE), StandardCopyOption.ATOMIC_MOVE);
  }

  /** The sandbox that is using this home. */
  public Optional<CdapClient> sandbox() throws IOException {
    Path file = folder.resolve(SANDBOX_FILE);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    Optional<HomeLock> free = tryLock();
    if (free.isPresent()) {
      free.get().close();
      return Optional.empty();
    }
    return Optional.of(clientOf(URI.create(Files.readString(file).strip())));
  }

  public Path subfolder(String name) throws IOException {
    return Files.createDirectories(folder.resolve(name));
  }

  public Path newLog() throws IOException {
    return subfolder("logs").resolve(LOG_TIME.format(Instant.now()) + ".log");
  }
}
