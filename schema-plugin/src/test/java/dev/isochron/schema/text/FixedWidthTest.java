package dev.isochron.schema.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.schema.FileUnderTest;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Fixed-width files. A slash stands for a line break. */
class FixedWidthTest {
  private final FileUnderTest stock =
      FileUnderTest.by(
          "kind: fixedFull, schema: [{name: item, type: string, width: 6}, {name: due, type: date, width: 11}, {name: quantity, type: \"decimal(5,1)\", width: 6}]");
  private final FileUnderTest cities =
      FileUnderTest.by("kind: fixedShort, schema: [\"city:8\", \"zip:5\"]");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Café😀 2024-04-03   12.5/bolt  2024-03-25       /",
        "Café😀 2024-04-03 0012.5\r/\r/bolt  2024-03-25\r/",
        "Café😀 03.04.2024 12,5/bolt  25.03.2024/",
        "Stock of March//ITEM  DUE        QUANTI/----- ---------- ------/Café😀 2024-04-03   12.5/\fITEM/bolt  2024-03-25/",
        "Due        Item  Quantity/2024-04-03 Café😀   12.5   /2024-03-25 bolt        "
      })
  void theseGiveTheSameRows(String lines) throws IOException {
    String file = lines.replace("\fITEM", "\fITEM  DUE        QUANTI").replace('/', '\n');

    for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16)) {
      assertThat(stock.rows(file.getBytes(charset)))
          .containsExactly("Café😀|2024-04-03|12.5", "bolt|2024-03-25|NULL");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      bolt  2024-03-25   12.55/  # line 1: the line has 24 characters, and the widths add up to 23.
      bolt  2024-03-25   12/     # so a value may be cut short
      bolt  2024-03-25 001/      # so a value may be cut short
      /bolt  2024-03-25 12       # line 2: the line has 19 characters, and the widths add up to 23, and the file ends there
      bolt  2024-02-30   12.5/   # line 1, column 'due': the value '2024-02-30' is not a date
      item  due        amount/   # line 1: the header lacks 'quantity', and has 'amount'
      bolt  2024-03-25   12.5/item due quantity/ # line 1: it could be a row
      """)
  void theseAreRefused(String lines, String error) {
    assertThat(stock.failure(lines.replace('/', '\n'))).contains(error);
  }

  @Test
  void widthsThatCountBytesAreNoticed() throws IOException {
    assertThat(cities.with("header", "none").failure("Zürich 80011\n"))
        .contains("which is its length in bytes");
    assertThat(
            cities
                .with("encoding", "windows-1252")
                .rows("Zürich  80011\n".getBytes("windows-1252")))
        .containsExactly("Zürich|80011");
  }

  @Test
  void stringsNeedNoHeaderAndMayHaveATitle() throws IOException {
    assertThat(cities.rows("Bern    03001\n")).containsExactly("Bern|03001");
    assertThat(cities.rows("Swiss cities of 2024\nCity    ZIP\nBern    03001\n"))
        .containsExactly("Bern|03001");
    assertThat(cities.with("header", "ignore").rows("\nOrt     PLZ\nBern    03001\n"))
        .containsExactly("Bern|03001");
    assertThat(cities.with("header", "none").rows("city    zip\n")).containsExactly("city|zip");
  }

  @Test
  void codesAreNotTakenForNamesThatWereCut() throws IOException {
    assertThat(
            FileUnderTest.by("kind: fixedShort, schema: [\"type:1\", \"flag:1\"]")
                .failure("TF\nAB\n"))
        .contains("'TF' could be a row");
  }

  @Test
  void theExtensionChoosesTheFormatUnlessThePropertyDoes() throws IOException {
    assertThat(cities.named("a.CSV").rows("zip,city\n1,Bern\n")).containsExactly("Bern|1");
    assertThat(cities.with("format", "fixed").rows("Bern, BE03001\n"))
        .containsExactly("Bern, BE|03001");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Cities of Europe\n03001Bern       \n",
        "Cities          \n03001Bern       \n",
        "2024 cities\n03001Bern\n"
      })
  void aTitleWithNoHeaderIsNotTakenForARow(String file) {
    assertThat(FileUnderTest.by("kind: fixedShort, schema: [\"zip:5\", \"city:11\"]").failure(file))
        .contains("line 1", "could be a row, a title or a header. Set header");
  }

  @Test
  void everySkippedLineIsCounted() throws IOException {
    assertThat(cities.rows("Title\ncity    zip\n------- -----\nBern    03001\n\ncity    zip\n"))
        .containsExactly("Bern|03001");
    assertThat(cities.warnings)
        .singleElement()
        .asString()
        .contains(
            "skipped 4 lines: 1 above the header (line 1), 1 blank (line 5), 1 repeating the header (line 6), 1 underlining the header (line 3)");
  }

  @Test
  void aNumberInATitleDoesNotMakeItARow() {
    assertThat(stock.failure("Stock            2024\nbolt  2024-03-25   12.5\n"))
        .contains("could be a row, a title");
  }
}
