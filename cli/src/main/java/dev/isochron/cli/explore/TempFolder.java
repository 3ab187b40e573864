package dev.isochron.cli.explore;

import dev.isochron.cli.cdap.Cleanup;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.dataset.folder.LocalFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary folder that only its owner can read, and that goes on Ctrl-C too. */
final class TempFolder implements AutoCloseable {
  private final Cleanup cleanup = new Cleanup();
  private final Path folder;

  TempFolder() throws IOException {
    folder = Files.createTempDirectory("isochron-explore-").toRealPath();
    cleanup.add(this::remove);
  }

  Path folder() {
    return folder;
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(folder, "");
  }

  private void remove() {
    try {
      new LocalFolder(folder).delete("");
    } catch (IOException e) {
      throw new CliException("Could not remove " + folder + ": " + e, e);
    }
  }

  @Override
  public void close() {
    cleanup.close();
  }
}
