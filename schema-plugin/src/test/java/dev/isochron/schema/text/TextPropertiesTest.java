package dev.isochron.schema.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.fault.FaultException;
import dev.isochron.schema.FileUnderTest;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.NumberFormat;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;

/** The parsing that is ours, against what the JDK and plain string joining write. */
class TextPropertiesTest {
  @Provide
  Arbitrary<List<List<String>>> tables() {
    return Arbitraries.strings()
        .withChars("aZ9 ,;\t|\"\r\né€")
        .ofMaxLength(12)
        .injectNull(0.1)
        .list()
        .ofSize(2)
        .list()
        .ofMaxSize(8);
  }

  @Provide
  Arbitrary<String> delimiters() {
    return Arbitraries.of(",", ";", "\t", "|");
  }

  @Provide
  Arbitrary<String> lineEnds() {
    return Arbitraries.of("\n", "\r\n", "\r");
  }

  @Provide
  Arbitrary<String> encodings() {
    return Arbitraries.of("UTF-8", "UTF-16", "x-UTF-16LE-BOM");
  }

  @Property(seed = "1001", tries = 400)
  void anyTextComesBack(
      @ForAll("tables") List<List<String>> table,
      @ForAll("delimiters") String delimiter,
      @ForAll("lineEnds") String end,
      @ForAll("encodings") String encoding,
      @ForAll boolean hasTitle)
      throws IOException {
    StringBuilder file = new StringBuilder(hasTitle ? "A title" + end + end : "");
    file.append(String.join(delimiter, "B", "n", "A")).append(end);
    for (List<String> row : table) {
      file.append(String.join(delimiter, quoted(row.get(1)), "1", quoted(row.get(0)))).append(end);
    }

    assertThat(
            FileUnderTest.delimited("a string", "b string", "n long")
                .all(file.toString().getBytes(encoding)))
        .map(row -> Arrays.<String>asList(row.record().get("a"), row.record().get("b")))
        .isEqualTo(table);
  }

  @Property(seed = "1007", tries = 300)
  void whatCommonsCsvWritesComesBack(@ForAll("tables") List<List<String>> table)
      throws IOException {
    StringBuilder file = new StringBuilder("a,b\r\n");
    try (CSVPrinter printer =
        CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get().print(file)) {
      printer.printRecords(table);
    }

    assertThat(
            FileUnderTest.delimited("a string", "b string")
                .with("style", "rfc4180")
                .all(file.toString().getBytes(StandardCharsets.UTF_8)))
        .map(row -> Arrays.<String>asList(row.record().get("a"), row.record().get("b")))
        .isEqualTo(table);
  }

  private static String quoted(String cell) {
    return cell == null
        ? ""
        : cell.matches("[^,;\t|\"\r\n]+") ? cell : '"' + cell.replace("\"", "\"\"") + '"';
  }

  @Provide
  Arbitrary<List<BigDecimal>> amounts() {
    return Combinators.combine(
            Arbitraries.oneOf(Arbitraries.longs().between(-999_999, 999_999), Arbitraries.longs()),
            Arbitraries.integers().between(0, 4))
        .as((unscaled, scale) -> BigDecimal.valueOf(unscaled, scale))
        .list()
        .ofMinSize(1)
        .ofMaxSize(3);
  }

  @Provide
  Arbitrary<Locale> locales() {
    return Arbitraries.of("en-US", "de-DE", "fr-FR", "de-CH", "sv-SE", "pt-BR")
        .map(Locale::forLanguageTag);
  }

  @Property(seed = "1002")
  void aNumberIsRightOrRefusedAndRightOnceItsMarkIsSet(
      @ForAll("amounts") List<BigDecimal> amounts,
      @ForAll("locales") Locale locale,
      @ForAll boolean isGrouped)
      throws IOException {
    DecimalFormat format = (DecimalFormat) NumberFormat.getInstance(locale);
    format.setMaximumFractionDigits(4);
    format.setGroupingUsed(isGrouped);
    String file =
        "k;v"
            + amounts.stream()
                .map(amount -> "\nx;" + format.format(amount))
                .collect(Collectors.joining());
    List<String> expected =
        amounts.stream().map(amount -> "x|" + amount.setScale(4).toPlainString()).toList();
    FileUnderTest enumerator = FileUnderTest.delimited("k string", "v decimal(30,4)");

    try {
      assertThat(enumerator.rows(file)).isEqualTo(expected);
    } catch (FaultException e) {
      assertThat(e)
          .hasMessageMatching(
              ".*'\\D?\\d{1,3}[.,]\\d{3}' could be .* nothing in its column settles it.*");
    }
    assertThat(
            enumerator
                .with("decimalMark", "" + format.getDecimalFormatSymbols().getDecimalSeparator())
                .rows(file))
        .isEqualTo(expected);
  }

  @Provide
  Arbitrary<String> datePatterns() {
    return Arbitraries.of("d/M/uuuu", "MM/dd/uuuu", "dd.MM.uuuu", "M-d-uuuu");
  }

  @Property(seed = "1003")
  void datesAreReadExactlyWhenOneOfThemShowsTheOrder(
      @ForAll @Size(min = 1, max = 3) List<@IntRange(min = -200_000, max = 200_000) Integer> days,
      @ForAll("datePatterns") String pattern)
      throws IOException {
    List<LocalDate> dates = days.stream().map(LocalDate::ofEpochDay).toList();
    String file =
        dates.stream()
            .map(DateTimeFormatter.ofPattern(pattern)::format)
            .collect(Collectors.joining("\n", "d\n", ""));
    FileUnderTest enumerator = FileUnderTest.delimited("d date");

    if (dates.stream().anyMatch(date -> date.getDayOfMonth() > 12)
        || dates.stream().allMatch(date -> date.getDayOfMonth() == date.getMonthValue())) {
      assertThat(enumerator.rows(file)).isEqualTo(dates.stream().map(LocalDate::toString).toList());
    } else {
      assertThat(enumerator.failure(file)).contains("Set dateFormat");
    }
  }

  @Provide
  Arbitrary<List<String>> words() {
    return Arbitraries.of("a", "7", "é", "😀", ",", "\"")
        .list()
        .ofMinSize(1)
        .ofMaxSize(6)
        .map(parts -> String.join("", parts))
        .list()
        .ofSize(3);
  }

  @Property(seed = "1004", tries = 300)
  void fixedCellsComeBackFromEitherSideOfTheirPadding(
      @ForAll("words") List<String> words,
      @ForAll @IntRange(max = 3) int padding,
      @ForAll boolean isOnTheLeft,
      @ForAll("encodings") String encoding)
      throws IOException {
    String widths =
        IntStream.range(0, 3)
            .mapToObj(i -> "\"x%d:%d\"".formatted(i, words.get(i).codePoints().count() + padding))
            .collect(Collectors.joining(","));
    String line =
        words.stream()
            .map(word -> isOnTheLeft ? word + " ".repeat(padding) : " ".repeat(padding) + word)
            .collect(Collectors.joining());

    assertThat(
            FileUnderTest.by("kind: fixedShort, schema: [" + widths + "]")
                .with("header", "none")
                .rows((line + "\n").getBytes(encoding)))
        .containsExactly(String.join("|", words));
  }

  @Property(seed = "1005", tries = 200)
  void aCharacterIsWholeWhereverABufferEnds(
      @ForAll @IntRange(min = 8170, max = 8200) int before, @ForAll boolean isUtf8)
      throws IOException {
    String value = "x".repeat(before) + (isUtf8 ? "é😀€" : "é x€") + "x".repeat(before) + "é";

    assertThat(
            FileUnderTest.delimited("v string")
                .with("encoding", isUtf8 ? "" : "windows-1252")
                .rows(("v\n" + value).getBytes(isUtf8 ? "UTF-8" : "windows-1252")))
        .containsExactly(value);
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(
            "a",
            "b",
            "1",
            ",",
            ";",
            "\t",
            "\"",
            "\n",
            "\r",
            " ",
            ".",
            "-",
            "(",
            ")",
            "e",
            "03/04/2024",
            "a,b\n",
            "é",
            "\0",
            "þÿ",
            "000")
        .list()
        .ofMaxSize(25)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1006", tries = 4000)
  void noiseGivesRowsOrAnErrorThatNamesTheFile(
      @ForAll("noise") String noise, @ForAll boolean isFixed, @ForAll @IntRange(max = 2) int header)
      throws IOException {
    FileUnderTest enumerator =
        FileUnderTest.by(
                "kind: fixedFull, schema: [{name: a, type: long, width: 2}, {name: b, type: date, width: 10}]")
            .with("format", isFixed ? "fixed" : "delimited")
            .with("header", List.of("", "none", "ignore").get(header))
            .with("onInvalidValue", "null");

    try {
      assertThat(enumerator.rows(noise.getBytes(StandardCharsets.ISO_8859_1)))
          .allMatch(row -> row.matches("(NULL|-?\\d+)\\|(NULL|[-+\\d]+)"));
    } catch (FaultException e) {
      assertThat(e).hasMessageStartingWith("File 'data'");
    }
  }
}
