package dev.isochron.cli.cdap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TempDirectoryTest {
  @Test
  void isPrivateAndGoesWithAllThatItHoldsButNotWhatALinkPointsTo(
      @TempDir Path parent, @TempDir Path other) throws IOException {
    Path kept = Files.createFile(other.resolve("kept"));
    try (TempDirectory folder = new TempDirectory(parent, "test-")) {
      Files.createFile(Files.createDirectory(folder.path().resolve("inner")).resolve("rows"));
      Files.createSymbolicLink(folder.path().resolve("link"), other);
      assertThat(Files.getPosixFilePermissions(folder.path()))
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }
    assertThat(parent).isEmptyDirectory();
    assertThat(kept).exists();
  }
}
