package dev.isochron.cli.cdap;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/**
 * A file that a command keeps locked while it uses the embedded CDAP. The system frees the lock
 * however the command dies, and CDAP then stops the runs and deletes the keys that the file lists.
 */
public final class CdapLease implements AutoCloseable {
  /** The runtime argument by which CDAP tells this command's runs from others'. */
  public static final String ARGUMENT = "isochron.lease";

  private final Path file;
  private final FileChannel channel;

  CdapLease(Path folder) throws IOException {
    Path draft = folder.resolve(UUID.randomUUID().toString());
    channel = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    channel.lock();
    // Only now, or CDAP could find it unlocked.
    file = Files.move(draft, Path.of(draft + ".lease"), StandardCopyOption.ATOMIC_MOVE);
  }

  public String name() {
    return file.getFileName().toString();
  }

  /** Takes the API path of a secure key, or of a workflow's runs, before either is made. */
  public void cover(CdapClient cdap, String path) {
    try {
      channel.write(StandardCharsets.UTF_8.encode(cdap.resolve(path) + "\n"));
    } catch (IOException e) {
      throw new CliException("Could not write " + file + ": " + e.getMessage() + ".", e);
    }
  }

  @Override
  public void close() {
    try (channel) {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new CliException("Could not delete " + file + ": " + e.getMessage() + ".", e);
    }
  }
}
