package dev.isochron.cli.cdap;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** A temporary folder that only its owner can read, and that is removed on Ctrl-C too. */
public final class TempDirectory implements AutoCloseable {
  private final Path path;
  private final Cleanup cleanup;

  public TempDirectory(Path parent, String prefix) throws IOException {
    path = Files.createTempDirectory(parent, prefix).toRealPath();
    cleanup = new Cleanup();
    cleanup.add(() -> delete(path));
  }

  public Path path() {
    return path;
  }

  private static void delete(Path path) {
    try {
      if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
          entries.forEach(TempDirectory::delete);
        }
      }
      Files.deleteIfExists(path);
    } catch (DirectoryNotEmptyException e) {
      // On Ctrl-C other threads still run, and may have added a file.
      delete(path);
    } catch (IOException e) {
      throw new CliException("Could not remove " + path + ": " + e, e);
    }
  }

  @Override
  public void close() {
    cleanup.close();
  }
}
