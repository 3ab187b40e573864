package dev.isochron.cli.cdap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HomeTest {
  @TempDir private Path folder;

  @Test
  void aNewHomeIsPrivateAndVersioned() throws IOException {
    Path home = folder.resolve("a/b");

    Home.open(home);

    assertThat(home.resolve("isochron-home-format")).hasContent("1");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home)))
        .isEqualTo("rwx------");
  }

  @Test
  void aFolderOfOtherFilesIsLeftAlone() throws IOException {
    Files.writeString(folder.resolve("thesis.txt"), "mine");

    assertThatThrownBy(() -> Home.open(folder)).hasMessageContaining("holds other files");
    assertThat(folder.toFile().list()).containsExactly("thesis.txt");
  }

  @Test
  void aHomeOfALaterFormatIsRefused() throws IOException {
    Files.writeString(folder.resolve("isochron-home-format"), "2\n");

    assertThatThrownBy(() -> Home.open(folder)).hasMessageContaining("has format '2'");
  }

  @Test
  void aMovedHomeSaysWhereItCameFrom() throws IOException {
    CdapFolder.in(Home.open(folder.resolve("first")));
    Home moved = Home.open(Files.move(folder.resolve("first"), folder.resolve("second")));

    assertThatThrownBy(() -> CdapFolder.in(moved)).hasMessageContainingAll("first", "Move it back");
  }

  @Test
  void theAddressOfASandboxThatHasGoneIsForgotten() throws IOException {
    Home home = Home.open(folder);
    home.announceSandbox(URI.create("http://127.0.0.1:1"));

    assertThat(home.sandbox()).isEmpty();
    assertThat(folder.resolve("sandbox-url")).doesNotExist();
  }
}
