package dev.isochron.it.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code isochron schema read}. */
class SchemaReadIT {
  private static final String READ = "read --schemas FILE --id it";

  @TempDir private Path folder;
  private SchemaCli cli;

  @BeforeEach
  void define() throws IOException {
    cli =
        SchemaCli.in(
            folder,
            "schemas: [{id: it, kind: delimited, schema: [{name: n, type: long}, {name: total, type: \"decimal(6,2)\"}, {name: due, type: date}]}]");
  }

  private String file(String name, String rows) throws IOException {
    return Files.writeString(folder.resolve(name), "n;total;due\n" + rows).toString();
  }

  @Test
  void printsTheRowsOfEachFileAsJsonLines() throws IOException {
    assertThat(cli.run(0, READ, file("a.csv", "1;2,5;25.03.2024"), file("b.csv", "2;;")))
        .containsExactly(
            "{\"n\":1,\"total\":\"2.50\",\"due\":\"2024-03-25\"}",
            "{\"n\":2,\"total\":null,\"due\":null}");
  }

  @Test
  void anErrorNamesTheOptionThatSettlesIt() throws IOException {
    String file = file("a.csv", "1;1,239;03/04/2024");

    assertThat(cli.run(1, READ, file))
        .singleElement()
        .asString()
        .startsWith("Error: File '" + file + "', line 2, column 'total'")
        .endsWith("See --decimal-mark.");
    assertThat(
            cli.run(
                0,
                READ + " --decimal-mark comma --on-precision-loss truncate --date-format M/d/yyyy",
                file))
        .containsExactly(
            "{\"n\":1,\"total\":\"1.23\",\"due\":\"2024-03-04\"}",
            "Warning: 1 value in column 'total' lost digits.");
  }

  @Test
  void aRowThatIsSetAsideIsShownAndFailsTheCommand() throws IOException {
    assertThat(
            cli.run(1, READ + " --on-invalid-value error", file("a.csv", "x;1;\n2;;")).toString())
        .contains("Set aside: File", "{\"n\":\"x\",\"total\":\"1\",\"due\":null}", "{\"n\":2,");
  }

  @Test
  void aGzipThatIsCutShortIsAnError() throws IOException {
    Path file = Files.write(folder.resolve("a.csv.gz"), new byte[] {0x1f, (byte) 0x8b, 8, 0});

    assertThat(cli.run(1, READ, file.toString()))
        .singleElement()
        .asString()
        .endsWith("the file ends too early. Get a whole copy of it.");
  }

  @Test
  void badUsageIsExplained() throws IOException {
    assertThat(cli.run(2, READ + " --encoding klingon", file("a.csv", "")).get(0))
        .endsWith("See --encoding.");
    assertThat(cli.run(1, READ, "absent.csv"))
        .containsExactly("Error: There is no local file absent.csv.");
    assertThat(cli.run(1, READ, folder.toString()).get(0)).contains("is a folder");
  }
}
