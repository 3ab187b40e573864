package dev.isochron.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.cdap.Home;
import dev.isochron.cli.cdap.HomeLock;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code isochron copy --incremental} and the home folder. */
class IncrementalCopyTest extends TwoDatabases {
  private static final String[] OPTIONS = {"--table=orders", "--incremental=id", "--lookback=0"};

  /**
   * Where the release that ran copies as pipelines left the fixture, after copying ids 10 and 11.
   */
  private static final String RELEASED =
      "cdap/data/namespaces/default/data/isochron_marks/124dbcb234c9e609eebdefb6a89ed3b644afb0e5c5ac480292b91dad18608b11.json";

  private Home home;

  @BeforeEach
  void fill() throws SQLException, IOException {
    shop();
    home = Home.open(folder.resolve("home"));
  }

  @Test
  void carriesOnFromTheWatermarkOfAReleasedCopy() throws SQLException, IOException {
    Path released = folder.resolve("home").resolve(RELEASED);
    Files.createDirectories(released.getParent());
    try (InputStream fixture = getClass().getResourceAsStream("released-watermark.json")) {
      Files.copy(fixture, released);
    }
    inTarget("CREATE TABLE orders (id INT, total NUMERIC(6, 2)) AS VALUES (10, 1.50), (11, 20)");

    inSource("INSERT INTO orders VALUES (12, 0)");
    copy(0, OPTIONS);
    inSource("INSERT INTO orders VALUES (13, 0)");
    copy(0, OPTIONS);

    assertThat(targetRows("SELECT id FROM orders ORDER BY id"))
        .containsExactly("10", "11", "12", "13");
  }

  @Test
  @SuppressWarnings("try") // the lock is only held
  void doesNotWaitForTheHomesCdap() throws SQLException, IOException {
    try (HomeLock ofCdap = home.tryLock().orElseThrow()) {
      copy(0, OPTIONS);
      inSource("INSERT INTO orders VALUES (12, 0)");

      assertThat(copy(0, OPTIONS).out()).contains("Wrote 1 row in");
    }
    assertThat(folder.resolve("home/watermarks")).isNotEmptyDirectory();
  }
}
