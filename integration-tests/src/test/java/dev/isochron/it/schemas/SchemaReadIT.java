package dev.isochron.it.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.Main;
import dev.isochron.it.servers.Programs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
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

  @Test
  void rowsWithinTheLimitsFitASmallHeapAndOnePastThemIsRefused() throws Exception {
    SchemaCli strings =
        SchemaCli.in(
            folder,
            "schemas: [{id: it, kind: delimited, schema: [{name: a, type: string}, {name: b, type: string}]}]");
    Path file =
        Files.writeString(
            folder.resolve("wide.csv"),
            "a,b\n1,\"" + "\1".repeat(15 << 20) + "\"\n1,a" + ",x".repeat(7_000_000));
    Path rows = folder.resolve("rows.json");
    ProcessBuilder builder =
        new ProcessBuilder(
                Programs.ofJdk("java"),
                "-Xmx256m",
                Main.class.getName(),
                "schema",
                "read",
                "--schemas=" + strings.file(),
                "--id=it",
                file.toString())
            .redirectOutput(rows.toFile());
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    Process read = builder.start();

    assertThat(read.getErrorStream())
        .asString(StandardCharsets.UTF_8)
        .contains("line 3: the row has more than the limit of 100000 cells");
    assertThat(read.waitFor()).isOne();
    assertThat(rows).hasSize("{'a':'1','b':''}\n".length() + 6L * (15 << 20));
  }

  @Test
  void skippedLinesAreShownAndExcludedColumnsLeftOut() throws IOException {
    String file =
        Files.writeString(folder.resolve("a.csv"), "Title\nn;x;total;y;due\n1;a;;b;\n").toString();

    assertThat(cli.run(1, READ, file).get(0)).endsWith("See --exclude.");
    assertThat(cli.run(0, READ + " --exclude x --exclude y", file))
        .containsExactly(
            "{\"n\":1,\"total\":null,\"due\":null}",
            "Warning: File '" + file + "': skipped 1 line: 1 above the header (line 1).");
  }
}
