package dev.isochron.schema.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.SourceContextProto;
import dev.isochron.schema.FileUnderTest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What programs export, and what a failed export leaves. ClientExportsIT runs the real clients. */
class ExportsTest {
  private final FileUnderTest pairs = FileUnderTest.delimited("a string", "b string");
  private final FileUnderTest single = FileUnderTest.delimited("a string");

  @Test
  void bytesThatAreNotUtf8StopAtTheirLine() throws IOException {
    byte[] polish = ("a\r\n" + "x\r\n".repeat(9000) + "Łódź\r\n").getBytes("windows-1250");
    byte[] whole = "a\ncaf€".getBytes(StandardCharsets.UTF_8);

    assertThat(single.failure(polish))
        .contains(
            "line 9002: it is not text in UTF-8.", "plain CSV usually needs encoding=windows-1252");
    assertThat(single.failure(Arrays.copyOf(whole, whole.length - 1)))
        .contains("line 2: it is not text in UTF-8.");
    assertThat(single.with("encoding", "windows-1250").rows(polish)).endsWith("Łódź");
  }

  @Test
  void aByteOrderMarkWinsOverTheEncodingOfOtherFiles() throws IOException {
    assertThat(single.with("encoding", "windows-1252").rows("\ufeffa\né")).containsExactly("é");
  }

  @Test
  void utf16WithNoMarkIsNotTakenForOtherText() {
    byte[] file = "x\ny".getBytes(StandardCharsets.UTF_16LE);

    assertThat(single.with("header", "none").failure(file)).contains("Set encoding", "UTF-16LE");
    assertThat(single.with("encoding", "UTF-16").failure(file))
        .contains("Set encoding to UTF-16LE or UTF-16BE");
  }

  @Test
  void aRowOfEmptyStringsIsARow() throws IOException {
    assertThat(pairs.rows("a,b\nx,y\n\"\",\"\"\np,q")).containsExactly("x|y", "|", "p|q");
    assertThat(pairs.with("header", "none").rows("\"\",\"\"\np,q")).containsExactly("|", "p|q");
    assertThat(pairs.warnings).isEmpty();
  }

  @Test
  void everySkippedLineIsCounted() throws IOException {
    assertThat(pairs.rows("Title\n\na,b\n,\nx,y\na,b\n\n \n")).containsExactly("x|y");
    assertThat(pairs.with("header", "none").rows("\nx,y")).containsExactly("x|y");
    assertThat(pairs.warnings)
        .containsExactly(
            "File 'data': skipped 6 lines: 2 above the header (first in line 1), 2 blank (first in line 7), 1 of only delimiters (line 4), 1 repeating the header (line 6). Set style to rfc4180 if every line is a row.",
            "File 'data': skipped 1 line: 1 blank (line 1).");
  }

  @Test
  void inRfc4180EveryLineIsARow() throws IOException {
    assertThat(pairs.with("style", "rfc4180").rows("a,b\n,\na,b\n\\N, \n"))
        .containsExactly("NULL|NULL", "a|b", "\\N| ");
    assertThat(single.with("style", "rfc4180").rows("a\n\nx\n\n"))
        .containsExactly("NULL", "x", "NULL");
    assertThat(single.with("header", "none").rows("\nx\n")).containsExactly("NULL", "x");
  }

  @Test
  void aBlankLineAboveARowOfOneColumnIsAmbiguous() throws IOException {
    assertThat(single.failure("a\nx\n\ny\n")).contains("line 3: the line is blank", "Set style");
    assertThat(single.rows("a\nx\n\n")).containsExactly("x");
    assertThat(single.warnings).containsExactly("File 'data': skipped 1 line: 1 blank (line 3).");
  }

  @Test
  void copysEscapesAreResolvedInItsStyleAndStopOthers() throws IOException {
    String file = "1\t\\N\n2\ta\\tb\n3\tC:\\\\tmp\n4\t\n5\t\\\\N\n6\t\"\\101\\x42\\7\n";

    assertThat(pairs.failure("a\tb\n" + file)).contains("line 2: a cell is \\N", "Set style");
    assertThat(pairs.rows("a,b\n1,\"\\N\"")).containsExactly("1|\\N");
    assertThat(pairs.with("style", "postgresql").rows(file))
        .containsExactly("1|NULL", "2|a\tb", "3|C:\\tmp", "4|", "5|\\N", "6|\"AB\7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"C:\\Users", "\\303\\251", "\\xe9", "\\"})
  void anEscapeThatCopyNeverWritesStops(String cell) {
    assertThat(pairs.with("style", "postgresql").failure("a\tb\n1\t" + cell))
        .contains("line 2", "is no escape", "Set style");
  }

  @Test
  void mysqlKeepsCarriageReturnsAndHasOneWayToWriteNull() throws IOException {
    assertThat(pairs.failure("a\tb\nx\tNULL\n")).contains("line 2: a cell is NULL", "Set style");

    FileUnderTest enumerator = pairs.with("style", "mysql");
    String outfile = "1\t\\N\n2\tNULL\n3\tx\\\ty\\\nz\n";

    assertThat(enumerator.rows("a\tb\nx\ry\tz\r\n")).containsExactly("x\ry|z\r");
    assertThat(enumerator.rows("a\tb\r\nx\tz\r\n")).containsExactly("x|z");

    assertThat(enumerator.failure(outfile)).contains("line 2", "Set nullMarker to \\N");
    assertThat(enumerator.with("nullMarker", "\\N").all(outfile.getBytes(StandardCharsets.UTF_8)))
        .map(row -> row.record().<String>get("b"))
        .containsExactly(null, "NULL", "x\ty\nz");
  }

  /** Written here by bcp's documented character format, since bcp itself cannot be had. */
  @Test
  void bcpHasNoQuotesAndWritesAnEmptyStringAsNul() throws IOException {
    FileUnderTest enumerator =
        FileUnderTest.delimited("a string", "b string", "c string").with("style", "bcp");

    assertThat(
            enumerator.rows(
                "1\t\"boxed\"\t5\r\n1\t\"Big\" box\t5\r\n2\t\0\t\r\n\t\t\r\n3\tC:\\tmp\ta\nb\r\n"))
        .containsExactly(
            "1|\"boxed\"|5", "1|\"Big\" box|5", "2||NULL", "NULL|NULL|NULL", "3|C:\\tmp|a\nb");
    assertThat(enumerator.failure("1\tx\t5\n2\tx\ty\t\n")).contains("line 2: the row has 4 cells");
    assertThat(pairs.failure("a\tb\n1\t\0\n")).contains("how bcp writes an empty string");
  }

  @Test
  void aNullMarkerCountsOnlyWithoutQuotes() throws IOException {
    FileUnderTest enumerator =
        FileUnderTest.delimited("a string", "n long").with("nullMarker", "NA");

    assertThat(enumerator.rows("a,n\nNA,NA\n\"NA\",1\n,2\n\\N,\n"))
        .containsExactly("NULL|NULL", "NA|1", "|2", "\\N|NULL");
  }

  @Test
  void excludedColumnsAreLeftOutByNameOrPosition() throws IOException {
    assertThat(pairs.failure("a,note,b\nx,n,y")).contains("'note'", "excludeColumns");
    assertThat(pairs.with("excludeColumns", "Note, 1").rows(",a,note,b\n0,x,n,y"))
        .containsExactly("x|y");
    assertThat(pairs.failure(",a,note,b,more\n0,x,n,y,m")).contains("has 'more', for");
    assertThat(pairs.with("header", "ignore").rows("i;p;q;note\n0;x;y;n")).containsExactly("x|y");
    assertThat(pairs.with("header", "none").with("excludeColumns", "2").rows("x,n,y"))
        .containsExactly("x|y");
    assertThat(pairs.with("excludeColumns", "B").failure("x,y"))
        .contains("names 'B', which the definition has");
  }

  @ParameterizedTest
  @CsvSource({"delimited,spreadsheet", "delimited,postgresql", "fixed,spreadsheet"})
  void anEmptyFileStopsUnlessNoHeaderIsExpected(String format, String style) throws IOException {
    FileUnderTest enumerator =
        FileUnderTest.by("kind: fixedShort, schema: [\"a:1\", \"b:1\"]")
            .with("format", format)
            .with("style", style);

    assertThat(enumerator.failure("")).contains("it is empty", "set header to none");
    assertThat(enumerator.failure(FileUnderTest.gzip(new byte[0]))).contains("it is empty");
    assertThat(enumerator.with("header", "ignore").failure("\ufeff")).contains("it is empty");
    assertThat(enumerator.with("header", "none").rows("")).isEmpty();
  }

  @Test
  void anEmptyFileOfMessagesStopsToo(@TempDir Path folder) throws IOException {
    Path set =
        Files.write(
            folder.resolve("set.desc"),
            FileDescriptorSet.newBuilder()
                .addFile(SourceContextProto.getDescriptor().toProto())
                .build()
                .toByteArray());
    FileUnderTest enumerator =
        FileUnderTest.by("kind: protobuf, message: SourceContext, schema: \"" + set + "\"");

    assertThat(enumerator.failure("")).contains("it is empty");
    assertThat(enumerator.with("header", "none").rows("")).isEmpty();
  }

  @Test
  void propertiesOfDelimitedFilesAreNotIgnoredInFixedOnes() {
    String definition = "kind: fixedShort, schema: [\"a:2\"]";

    assertThat(FileUnderTest.by(definition).with("style", "mysql").failure("x\n"))
        .contains("only with the styles");
    assertThat(FileUnderTest.by(definition).with("excludeColumns", "1").failure("x\n"))
        .contains("does not go with excludeColumns");
  }
}
