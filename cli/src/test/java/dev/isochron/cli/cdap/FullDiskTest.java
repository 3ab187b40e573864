package dev.isochron.cli.cdap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The messages are those of a real CDAP on a small file system. */
class FullDiskTest {
  private static final String NO_SPACE =
      "java.lang.RuntimeException: java.io.IOException: No space left on device\n";
  private final CliException stopped =
      new CliException("CDAP answered 500, Transaction Manager is not running.");
  @TempDir private Path home;

  private FullDisk disk(long freeMegabytes, String... logs) throws IOException {
    Path folder = Files.createDirectories(home.resolve("logs"));
    for (int i = 0; i < logs.length; i++) {
      Files.writeString(folder.resolve(i + ".log"), logs[i]);
    }
    return new FullDisk(folder, () -> freeMegabytes);
  }

  @Test
  void cdapIsNotStartedWithoutRoom() throws IOException {
    disk(100).checkRoomToStart();

    assertThatThrownBy(disk(40)::checkRoomToStart)
        .hasMessageStartingWith(
            "The disk of " + home + " is too full for CDAP to start: it needs 100 MB, and 40 are");
  }

  @Test
  void aDiskThatIsFullComesFirst() throws IOException {
    assertThat(disk(0).explain(stopped))
        .hasMessageStartingWith("The disk of " + home + " is full. ")
        .hasMessageEndingWith("Transaction Manager is not running.");
  }

  @Test
  void aDiskThatWasFullIsFoundInTheMessageOrTheLog() throws IOException {
    CliException refused = new CliException("The pipeline is not valid. No space left on device");

    assertThat(disk(30).explain(refused)).hasMessageStartingWith("The disk of ");
    assertThat(disk(30, "", NO_SPACE).explain(stopped)).hasMessageStartingWith("The disk of ");
  }

  @Test
  void otherFailuresAreNotBlamedOnTheDisk() throws IOException {
    CliException badRow = new CliException("Stage 'out': Column a cannot hold 1.5.");
    String ofServer = "org.postgresql.util.PSQLException: ERROR: No space left on device";

    assertThat(disk(30, NO_SPACE).explain(badRow)).isSameAs(badRow);
    assertThat(disk(30, NO_SPACE, ofServer).explain(stopped)).isSameAs(stopped);
  }
}
