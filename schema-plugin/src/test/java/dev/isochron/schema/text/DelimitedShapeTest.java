package dev.isochron.schema.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.schema.FileUnderTest;
import dev.isochron.schema.file.FileRows;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Headers, delimiters and rows that are not what the definition expects. */
class DelimitedShapeTest {
  private final FileUnderTest items =
      FileUnderTest.delimited("id long", "name string", "price double");
  private final FileUnderTest words = FileUnderTest.delimited("zip string", "city string");

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      id,name/1,a                          # line 1: the header lacks 'price'.
      Title/id,name,price,note/1,a,2,b     # line 2: the header has 'note', for which the definition has no place.
      id,title,price/1,a,2                 # line 1: the header lacks 'name', and has 'title', for
      id,name,price,NAME/1,a,2,b           # line 1: the header has 'NAME (again)'
      ,id,name,price/0,1,a,2               # line 2: cell 1 holds '0', and its column has no name.
      id,name,price/1,a,2/2,b              # line 3: the row has 2 cells, and should have 3.
      id,name,price/1,a,2/2,b,2,50         # line 3: the row has 4 cells, and should have 3.
      id,name,price/1,a,2/2,b,c,           # line 3: the row has 4 cells, and should have 3.
      id,name,price/1,"a,2/2,b,3           # line 2: a quote is never closed.
      id,name,price/1,"a"b,2               # line 2: a closing quote is followed by more text.
      1,a,2/id,name,price/2,b,3            # line 1: it could be a row, but stands above the header in line 2.
      id,name,price/1,a,2/ID,Price,Name    # line 3: the header comes again, with its columns in another order.
      nr,titel,preis/1,a,2                 # 'nr,titel,preis' could be a row or a header. Set header
      id:name:price/1:a:2                  # is not a row of 3 cells. Set delimiter
      1,5;a;2,5                            # line 1: its delimiter could be ',' or ';'. Set delimiter.
      """)
  void noPolicyExcusesIt(String lines, String error) {
    assertThat(items.with("onInvalidValue", "null").failure(lines.replace('/', '\n')))
        .contains(error);
  }

  @Test
  void stringsAloneCannotTellARowFromAHeader() throws IOException {
    String file = "PLZ;Ort\n8001;Zürich\n";

    assertThat(words.failure(file)).contains("could be a row or a header");
    assertThat(words.with("header", "ignore").rows(file)).containsExactly("8001|Zürich");
    assertThat(words.with("header", "NONE").rows(file)).containsExactly("PLZ|Ort", "8001|Zürich");
    assertThat(words.rows("city,zip\n")).containsExactly("city|zip");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {"~|~, ~|~", "tab, `\t`", "\\t, `\t`", "\\u0001, `\u0001`", "` `, ` `", ";, ;"})
  void aDelimiterThatIsSetWins(String property, String delimiter) throws IOException {
    assertThat(items.with("delimiter", property).rows(String.join(delimiter, "1,5e1", "a", "2,5")))
        .containsExactly("15|a|2.5");
  }

  @Test
  void oneColumnTakesWholeLines() throws IOException {
    assertThat(FileUnderTest.delimited("name string").rows("Name\na, b; c\n\"\"\nName\n"))
        .containsExactly("a, b; c", "", "Name");
    assertThat(FileUnderTest.delimited("n double").rows("Prices\nn\n2,5\n")).containsExactly("2.5");
    assertThat(FileUnderTest.delimited("n double").failure("1.125\n2\n"))
        .contains("Set decimalMark");
    assertThat(FileUnderTest.delimited("n double").with("style", "rfc4180").rows("1.125\n2\n"))
        .containsExactly("1.125", "2.0");
    assertThat(FileUnderTest.delimited("n double").failure("1,5\n2,5\n")).contains("Set delimiter");
  }

  @Test
  void namesThatDifferOnlyInCaseMustBeExact() throws IOException {
    FileUnderTest twins = FileUnderTest.delimited("a long", "A long");

    assertThat(twins.rows("A,a\n1,2")).containsExactly("2|1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      delimiter  # "          # cannot hold a double quote
      encoding   # klingon    # 'encoding' cannot be 'klingon'
      dateFormat # dd/mm/yyyy # is a pattern that has a day but no month
      format     # fixed      # needs a definition with widths
      format     # protobuf   # needs a definition of the kind protobuf
      header     # true       # Use one of: none, ignore
      """)
  void aBadPropertyIsNamed(String property, String value, String error) {
    assertThat(items.with(property, value).failure("")).contains("'" + property + "'", error);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,\"", "1,", ""})
  void aRowWithNoEndIsRefusedAtTheLimit(String start) {
    long[] given = {0};
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            given[0]++;
            return 'x';
          }
        };
    byte[] first = ("id,name,price\n1,a,2\n" + start).getBytes(StandardCharsets.UTF_8);

    assertThatThrownBy(
            () -> {
              try (FileRows rows =
                  items.open(
                      () -> new SequenceInputStream(new ByteArrayInputStream(first), endless))) {
                rows.next();
                rows.next();
              }
            })
        .hasMessageContaining("line 3: the record is larger than the limit of 16 MiB.");
    assertThat(given[0]).isBetween(16L << 20, 17L << 20);
  }

  @Test
  void cellsAreLimitedAndDelimitersInQuotesAreNot() throws IOException {
    String many = ",x".repeat(100_000);

    assertThat(words.failure("zip,city\n1" + many))
        .contains("line 2: the row has more than the limit of 100000 cells");
    assertThat(words.rows("zip,city\n1,\"" + many + "\"")).containsExactly("1|" + many);
  }

  @Test
  void aRowAtTheLimitIsRead() throws IOException {
    String name = "x".repeat((16 << 20) - 5);

    assertThat(items.rows("id,name,price\n1," + name + ",2\n2," + name + ",3\n"))
        .extracting(String::length)
        .containsExactly(name.length() + 6, name.length() + 6);
  }

  @Test
  void aGzipThatIsCutOrDamagedIsNeverTakenForWhole() throws IOException {
    byte[] member = FileUnderTest.gzip("1,a,2\n".getBytes(StandardCharsets.UTF_8));
    byte[] both = ByteBuffer.allocate(2 * member.length).put(member).put(member).array();

    assertThat(items.rows(both)).hasSize(2);
    for (int length = member.length + 1; length < both.length; length++) {
      byte[] cut = Arrays.copyOf(both, length);
      assertThatThrownBy(() -> items.rows(cut)).isInstanceOf(IOException.class);
    }
  }
}
