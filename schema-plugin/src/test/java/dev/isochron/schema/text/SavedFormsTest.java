package dev.isochron.schema.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.isochron.schema.FileUnderTest;
import io.cdap.cdap.api.data.format.StructuredRecord;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** One table, as people save it. */
class SavedFormsTest {
  private static final String HEADER = "id,ship_to,total,due,created\n";
  private static final String BODY =
      """
      1,Café – Zürich €,1234.50,2024-04-03,2024-03-10T14:30:05.123456Z
      2,"Bolts, Nuts; ""Co\""",-0.07,2024-03-25,1969-12-31T23:59:59.999999Z
      3,,,,
      """;
  private static final String CLEAN = HEADER + BODY;
  private static final List<String> ROWS =
      List.of(
          "1|Café – Zürich €|1234.50|2024-04-03|2024-03-10T14:30:05.123456Z",
          "2|Bolts, Nuts; \"Co\"|-0.07|2024-03-25|1969-12-31T23:59:59.999999Z",
          "3|NULL|NULL|NULL|NULL");

  private final FileUnderTest orders =
      FileUnderTest.delimited(
          "id long", "ship_to string", "total decimal(10,2)", "due date", "created timestamp");

  private static String separatedBy(String delimiter) {
    return CLEAN.replaceAll(",(?! Nuts)", delimiter);
  }

  private static String dated(String first, String second) {
    return CLEAN.replace("2024-04-03", first).replace("2024-03-25", second);
  }

  static Stream<Arguments> texts() {
    return Stream.of(
        arguments("clean", CLEAN),
        arguments("CRLF", CLEAN.replace("\n", "\r\n")),
        arguments("CR", CLEAN.replace("\n", "\r")),
        arguments("no last line break", CLEAN.strip()),
        arguments("DOS's end of file", CLEAN + (char) 0x1a),
        arguments("semicolons", separatedBy(";")),
        arguments("tabs", separatedBy("\t")),
        arguments("bars", separatedBy("|")),
        arguments("a space after each comma", separatedBy(", ")),
        arguments(
            "decimal commas",
            separatedBy(";").replace("1234.50", "1234,5").replace("-0.07", "-0,07")),
        arguments(
            "quoted decimal commas",
            CLEAN.replace("1234.50", "\"1.234,50\"").replace("-0.07", "\"-0,07\"")),
        arguments("thousands", CLEAN.replace("1234.50", "\"1,234.50\"")),
        arguments("blank rows", "\n" + CLEAN.replace("\n", "\n\n,,,,\n  \n")),
        arguments("a title", "Orders of March\n\n" + CLEAN),
        arguments(
            "a title that a spreadsheet padded",
            "Orders,,,,\nExported,2024-04-01,,,\n,,,,\n" + CLEAN),
        arguments(
            "a title with quotes and another delimiter",
            "\"Q1\" orders, by id, 5\" wide\nsep=;\n" + separatedBy(";")),
        arguments("a header in another case", "ID,Ship To,TOTAL, Due,\"Created\"\n" + BODY),
        arguments("a header with a line break", "id,\"ship\nto\",total,due,created\n" + BODY),
        arguments("another order", CLEAN.replaceAll("(?m)^([^,]*),(.*)$", "$2,$1")),
        arguments("no header", BODY),
        arguments("no header, and semicolons", separatedBy(";").substring(HEADER.length())),
        arguments("a repeated header", CLEAN.replace("\n3,", "\n" + HEADER + "3,")),
        arguments(
            "two files with marks, joined",
            "\ufeff" + CLEAN.replace("\n3,", "\n\ufeff" + HEADER + "3,")),
        arguments("a delimiter after each line", CLEAN.replace("\n", ",\n")),
        arguments("a delimiter after each row", HEADER + BODY.replace("\n", ",\n")),
        arguments("day first, as a later row shows", dated("03/04/2024", "25/03/2024")),
        arguments("month first, as a later row shows", dated("4/3/2024", "3/25/2024")),
        arguments("dots", dated("03.04.2024", "25.03.2024")),
        arguments("names of months", dated("3 Apr 2024", "\"March 25th, 2024\"")),
        arguments("year first", dated("20240403", "2024/3/25")),
        arguments("dates at midnight", dated("2024-04-03 00:00:00", "3/25/2024 12:00 AM")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("texts")
  void givesTheSameRows(String form, String text) throws IOException {
    assertThat(orders.rows(text)).isEqualTo(ROWS);
    assertThat(
            orders.rows(
                FileUnderTest.gzip(
                    text.replaceFirst("^\ufeff", "").getBytes(StandardCharsets.UTF_16))))
        .isEqualTo(ROWS);
    assertThat(orders.events).isEmpty();
    assertThat(orders.warnings).allMatch(warning -> warning.contains("skipped"));
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8,true",
    "UTF-16LE,true",
    "UTF-16BE,true",
    "UTF-32LE,true",
    "UTF-16LE,false",
    "UTF-16BE,false",
    "windows-1252,false"
  })
  void inEachEncoding(String encoding, boolean hasMark) throws IOException {
    byte[] file = ((hasMark ? "\ufeff" : "") + CLEAN).getBytes(encoding);

    if (hasMark) {
      assertThat(orders.rows(file)).isEqualTo(ROWS);
    } else {
      assertThat(orders.failure(file)).containsIgnoringCase("set encoding");
    }
    assertThat(orders.with("encoding", encoding).rows(file)).isEqualTo(ROWS);
    assertThat(orders.warnings).isEmpty();
  }

  @Test
  void aRecordHoldsCdapsOwnValues() throws IOException {
    StructuredRecord record = orders.all(CLEAN.getBytes(StandardCharsets.UTF_8)).get(1).record();

    assertThat(record.<Long>get("id")).isEqualTo(2L);
    assertThat(record.<byte[]>get("total")).containsExactly(-7);
    assertThat(record.<Integer>get("due")).isEqualTo(19807);
    assertThat(record.<Long>get("created")).isEqualTo(-1L);
  }

  @Test
  void quotedLineBreaksAreKeptAndCounted() throws IOException {
    String file =
        "Title\r\n" + HEADER + "1,\"a\nb\r\n\r\nid,ship_to,total,due,created\",,,\r\n2,\"\",,,\r\n";

    assertThat(orders.rows(file))
        .containsExactly(
            "1|a\nb\r\n\r\nid,ship_to,total,due,created|NULL|NULL|NULL", "2||NULL|NULL|NULL");
    assertThat(orders.failure(file + "\r\nx,,,,")).startsWith("File 'data', line 9, column 'id':");
  }

  @Test
  void textKeepsItsSpacesAndItsLookOfNull() throws IOException {
    assertThat(
            orders
                .all((HEADER + " 1 , NULL ,,,").getBytes(StandardCharsets.UTF_8))
                .get(0)
                .record()
                .<String>get("ship_to"))
        .isEqualTo(" NULL ");
  }

  @Test
  void anEncodingThatIsSetWins() throws IOException {
    FileUnderTest names = FileUnderTest.delimited("name string");

    assertThat(names.with("encoding", "windows-1252").rows("name\né")).containsExactly("Ã©");
    assertThat(names.with("encoding", "windows-1251").rows("name\nМосква".getBytes("windows-1251")))
        .containsExactly("Москва");
    assertThat(names.with("encoding", "UTF-8").failure("name\r\na\r\né".getBytes("windows-1252")))
        .contains("line 3: it is not text in UTF-8.");
  }

  @Test
  void aWorkbookIsNotText() {
    assertThat(orders.failure(new byte[] {'P', 'K', 3, 4, 20, 0})).contains("Save it as CSV");
  }

  @Test
  void aFileWithNoRowsIsWarnedOf() throws IOException {

    assertThat(orders.rows(HEADER)).isEmpty();
    assertThat(orders.warnings).containsExactly("File 'data' has no rows.");
  }
}
