package dev.isochron.dataset.store;

import static dev.isochron.dataset.Rows.DATE;
import static dev.isochron.dataset.Rows.record;
import static dev.isochron.dataset.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.dataset.TestFileSet;
import dev.isochron.dataset.format.FileSetFormat;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestLogTest {
  private static final Schema EVENT = record("event", "on", DATE);

  @TempDir Path folder;

  private TestFileSet afterRuns(int runs) throws IOException {
    TestFileSet fileSet = TestFileSet.in(folder, FileSetFormat.AVRO, "day(on)");
    for (int run = 0; run < runs; run++) {
      fileSet.write(OnExisting.REPLACE, row(EVENT, run % 3));
    }
    return fileSet;
  }

  @Test
  void aSummarySparesReadingOlderManifestsAndIsNotNeeded() throws IOException {
    TestFileSet fileSet = afterRuns(301);
    Path oldest = folder.resolve("_isochron/manifests/000000000001.json");
    String original = Files.readString(oldest);
    Files.writeString(oldest, "damaged");

    assertThat(fileSet.folder().list("_isochron/summaries"))
        .containsOnlyKeys("000000000200.json", "000000000300.json");
    assertThat(fileSet.read()).containsExactly("(on=0)", "(on=1)", "(on=2)");
    Files.writeString(oldest, original);
    Files.writeString(folder.resolve("_isochron/summaries/000000000300.json"), "{");
    assertThat(fileSet.read()).containsExactly("(on=0)", "(on=1)", "(on=2)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"version\":1 | \"version\":2 | has version 2, which needs a newer release",
        "\"number\":1 | \"number\":7 | calls itself number 7",
        "\"path\":\" | \"path\":\"../../ | is damaged",
        "\"remove\":[] | \"remove\":[\"/etc/part-x\"] | is damaged",
        "\"rows\":1, | '' | is damaged"
      })
  void refusesAManifestThatItCannotTrust(String from, String to, String problem)
      throws IOException {
    TestFileSet fileSet = afterRuns(1);
    Path manifest = folder.resolve("_isochron/manifests/000000000001.json");
    Files.writeString(manifest, Files.readString(manifest).replace(from, to));

    assertThatThrownBy(fileSet::read).hasMessageContaining("000000000001.json " + problem);
  }

  @Test
  void aLostManifestIsAnErrorAndNotFewerRows() throws IOException {
    TestFileSet fileSet = afterRuns(3);
    Files.delete(folder.resolve("_isochron/manifests/000000000002.json"));

    assertThatThrownBy(fileSet::read).hasMessageContaining("000000000002.json");
  }
}
