package dev.isochron.cli.explore;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.values.ValueRules.OnPrecisionLoss;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableDatasetTest {
  @TempDir private Path folder;

  /** Of a table with one cell, whose bytes are the characters of this text. */
  private ParquetCopies copy(Schema type, String cell, OnPrecisionLoss policy) throws IOException {
    Path export = folder.resolve("export");
    try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(export))) {
      // An empty row key, and the count of cells.
      out.writeInt(0);
      out.writeInt(1);
      for (String part : List.of("v", cell)) {
        out.writeInt(part.length());
        out.write(part.getBytes(ISO_8859_1));
      }
    }
    ParquetCopies copies = new ParquetCopies("events", folder.resolve(policy.name()), policy);
    new TableDataset(
            "events", Schema.recordOf("r", Schema.Field.of("v", type)).toString(), "key", export)
        .addTo(copies);
    return copies;
  }

  @Test
  void digitsBelowAMicrosecondGoOnlyOnRequest() throws IOException {
    Schema datetime = Schema.of(Schema.LogicalType.DATETIME);
    String value = "2020-01-01T00:00:00.1234567";

    assertThatThrownBy(() -> copy(datetime, value, OnPrecisionLoss.FAIL))
        .hasMessageContainingAll("events", value, "--on-precision-loss micros");
    assertThat(copy(datetime, value, OnPrecisionLoss.MICROS).takeTruncated()).isTrue();
  }

  @Test
  void aStringThatIsNotUtf8IsAnError() {
    assertThatThrownBy(() -> copy(Schema.of(Schema.Type.STRING), "café", OnPrecisionLoss.FAIL))
        .hasMessageContainingAll("636166e9", "is not UTF-8");
  }
}
