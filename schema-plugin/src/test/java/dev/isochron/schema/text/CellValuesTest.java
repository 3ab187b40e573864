package dev.isochron.schema.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.schema.FileUnderTest;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What cells come to, and what settles those that have two readings. */
class CellValuesTest {
  /** The cells are those of a column v, between the signs &amp;. */
  private static String file(String cells) {
    return "k;v\nx;" + cells.replace("&", "\nx;");
  }

  private static FileUnderTest column(String type) {
    return FileUnderTest.delimited("k string", "v " + type);
  }

  private static String values(FileUnderTest enumerator, String cells) throws IOException {
    return enumerator.rows(file(cells)).stream()
        .map(row -> row.substring(2))
        .collect(Collectors.joining("&"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      long          # -9223372036854775808&+7&007&12.0&1e3&1e+05  # -9223372036854775808&7&7&12&1000&100000
      long          # 1,234&5,000                                 # 1234&5000
      long          # 5.000&1.234                                 # 5000&1234
      long          # 5,000&7,0                                   # 5&7
      long          # 1.23456789012E+11                           # 123456789012
      short         # -32768&32 767                               # -32768&32767
      decimal(12,3) # 1,234&2,5                                   # 1.234&2.500
      decimal(12,3) # 1,234&2.5                                   # 1234.000&2.500
      decimal(12,3) # 1.234&1.000.000                             # 1234.000&1000000.000
      decimal(12,3) # 1.234&0.125                                 # 1.234&0.125
      decimal(12,2) # (1,234.50)&12,5-&−.5&1'234.5&12,34,567.5    # -1234.50&-12.50&-0.50&1234.50&1234567.50
      double        # NaN&-inf&-0,00&1,5E-7&0.1                   # NaN&-Infinity&-0.0&1.5E-7&0.1
      boolean       # TRUE&f&1&Yes&n                              # true&false&true&true&false
      time          # 9:05&2:30 PM&14:30:05,5&10:00:00+01:00      # 09:05:00&14:30:00&14:30:05.5&09:00:00
      date          # 04/04/2024&Wed 03/04/2024&1500-03-01        # 2024-04-04&2024-04-03&1500-03-01
      date          # 25/03/2024&3/26/2024                        # 2024-03-25&2024-03-26
      datetime      # 2018-11-04 00:15:00.123456789               # 2018-11-04T00:15:00.123456789
      """)
  void reads(String type, String cells, String expected) throws IOException {
    assertThat(values(column(type), cells)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      date          # 03/04/2024                      # could be 2024-04-03 (day first) or 2024-03-04 (month first), and nothing in its column settles it. Set dateFormat to
      date          # 03/04/2024&25/03/2024&3/25/2024 # and its column has values of both sorts. Set dateFormat to
      date          # 03/04/2024&25.03.2024           # nothing in its column settles it. Set dateFormat to
      timestamp     # 03.04.2024 10:00                # Set timestampFormat to a pattern such as d.M.yyyy HH:mm:ss or
      decimal(10,3) # 1,234                           # could be 1234 (decimal point) or 1.234 (decimal comma), and nothing in its column settles it. Set decimalMark to point or comma.
      decimal(10,2) # 1,234&7                         # Set decimalMark
      double        # 1.234                           # Set decimalMark
      double        # 1,234&1,5&1.5                   # values of both sorts. Set decimalMark
      long          # 5,000                           # Set decimalMark
      """)
  void twoReadingsStopTheRunWhateverThePolicy(String type, String cells, String error) {
    for (String policy : List.of("fail", "null", "error")) {
      assertThat(column(type).named("in/a.csv").with("onInvalidValue", policy).failure(file(cells)))
          .startsWith(
              "File 'in/a.csv', line 2, column 'v': the value '"
                  + cells.split("&", -1)[0]
                  + "' could be")
          .contains(error);
    }
  }

  @Test
  void evidenceCountsHoweverFarDownItIs() throws IOException {
    assertThat(values(column("date"), "03/04/2024" + "&".repeat(50_000) + "04/13/2024"))
        .startsWith("2024-03-04&NULL")
        .endsWith("&2024-04-13");
  }

  @Test
  void aColumnsOwnValuesComeBeforeThoseOfOthers() throws IOException {
    FileUnderTest two = FileUnderTest.delimited("a date", "b date");

    assertThat(two.rows("a,b\n03/04/2024,03/04/2024\n25/03/2024,3/25/2024"))
        .first()
        .isEqualTo("2024-04-03|2024-03-04");
  }

  @Test
  void betweenCommasAPointIsDecimalUnlessTheFileShowsOtherwise() throws IOException {
    FileUnderTest two = FileUnderTest.delimited("a double", "n long");

    assertThat(two.rows("a,n\n1.234,5")).containsExactly("1.234|5");
    assertThat(two.failure("a,n\n1,5.000")).contains("Set decimalMark");
    assertThat(two.rows("a,n\n1.234,5\n\"2,5\",6")).containsExactly("1234.0|5", "2.5|6");
    assertThat(two.failure("a,n\n1.234,\"5,0\"")).contains("Set decimalMark");
    assertThat(two.failure("a,n\n\"1,234\",5")).contains("Set decimalMark");
    assertThat(two.failure("a,n\n1,1.234")).contains("Set decimalMark");
  }

  @Test
  void aPropertyWinsOverTheFile() throws IOException {
    FileUnderTest dates =
        column("date").with("dateFormat", "MM/dd/yyyy").with("onInvalidValue", "null");
    FileUnderTest numbers =
        column("double").with("decimalMark", "comma").with("onInvalidValue", "null");

    assertThat(values(dates, "03/04/2024&25/03/2024&2024-01-01")).isEqualTo("2024-03-04&NULL&NULL");
    assertThat(values(numbers, "1,234&1.234&2.5&7")).isEqualTo("1.234&1234.0&NULL&7.0");
    assertThat(values(numbers.with("decimalMark", "."), "1,234&1.234&2,5"))
        .isEqualTo("1234.0&1.234&NULL");
    assertThat(values(column("timestamp").with("timestampFormat", "d.M.yy H:mm"), "3.4.24 9:05"))
        .isEqualTo("2024-04-03T09:05:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      byte         # 128                 # is outside the range -128 to 127
      integer      # 2147483648          # overflows the 32 bits
      long         # 1.23457E+11         # looks as if a spreadsheet has dropped its last digits
      long         # 1,23,4              # is not a number
      long         # 1e999999999         # has an exponent
      double       # 12%                 # is not a number
      double       # $5                  # is not a number
      double       # -5-                 # is not a number
      decimal(4,2) # 100                 # overflows a decimal
      boolean      # maybe               # is neither true nor false
      time         # 24:00:00            # has a time that no day has
      date         # 0000-00-00          # is not a date on the calendar
      date         # 25/03/24            # leaves its century open. Set dateFormat
      timestamp    # 2018-11-04 00:15:00 # America/Sao_Paulo skips
      """)
  void anInvalidValueFollowsItsPolicy(String type, String cell, String reason) throws IOException {
    FileUnderTest enumerator = column(type).with("wallClockZone", "America/Sao_Paulo");
    String location = "File 'data', line 2, column 'v': the value '" + cell + "' ";

    assertThat(enumerator.failure(file(cell)))
        .startsWith(location)
        .contains(reason, "onInvalidValue");
    assertThat(values(enumerator.with("onInvalidValue", "null"), cell)).isEqualTo("NULL");
    assertThat(enumerator.with("onInvalidValue", "error").rows(file(cell)))
        .singleElement()
        .asString()
        .startsWith(location)
        .endsWith(". x|" + cell);
    assertThat(enumerator.events).containsExactly("invalid v", "invalid v", "invalid v");
  }

  @ParameterizedTest
  @CsvSource({
    "'decimal(6,2)', -0.129, -0.12",
    "long, 7.5, 7",
    "date, 2024-03-10 23:59, 2024-03-10"
  })
  void digitsAreDroppedOnlyOnRequest(String type, String cell, String truncated)
      throws IOException {
    FileUnderTest enumerator = column(type).with("onInvalidValue", "null");

    assertThat(enumerator.failure(file(cell)))
        .endsWith("Set onPrecisionLoss to truncate to drop those digits.");
    assertThat(values(enumerator.with("onPrecisionLoss", "truncate"), cell)).isEqualTo(truncated);
    assertThat(enumerator.events).containsExactly("truncated v");
  }

  @Test
  void anInvalidValueDoesNotHideALossInItsRow() {
    assertThat(
            FileUnderTest.delimited("a long", "b long")
                .with("onInvalidValue", "error")
                .failure("a,b\nx,1.5"))
        .contains("column 'b'");
  }

  @Test
  void wallClocksAreInTheirZoneAndNanosecondsGoOnlyOnRequest() throws IOException {
    FileUnderTest enumerator =
        column("timestamp")
            .with("wallClockZone", "America/New_York")
            .with("onPrecisionLoss", "micros");

    assertThat(values(enumerator, "2024-11-03 01:30&1969-12-31T23:59:59.9999999Z"))
        .isEqualTo("2024-11-03T05:30:00Z&1969-12-31T23:59:59.999999Z");
    assertThat(enumerator.events).containsExactly("truncated v");
    assertThat(column("timestamp").failure(file("2024-01-01 00:00:00.0000001")))
        .contains("below a microsecond", "onPrecisionLoss=micros");
  }

  @Test
  void noColumnBorrowsTheOrderOrTheMarkOfAnother() {
    assertThat(FileUnderTest.delimited("a date", "b date").failure("a,b\n03/04/2024,3/25/2024"))
        .contains("column 'a'", "Set dateFormat");
    assertThat(FileUnderTest.delimited("a double", "b double").failure("a;b\n1,234;2.5"))
        .contains("column 'a'", "Set decimalMark");
    assertThat(FileUnderTest.delimited("a long", "b double").failure("a;b\n1,234;2,5"))
        .contains("column 'a'", "Set decimalMark");
  }
}
