package dev.isochron.schema.text;

import dev.isochron.database.fault.Shown;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;

/** What stands between the cells of a delimited file. */
final class Separator {
  static final List<Separator> USUAL =
      Stream.of(",", ";", "\t", "|").map(Separator::of).collect(Collectors.toList());

  /** For one column, whose cells may hold any of the usual. This is no character in Unicode. */
  static final Separator NONE = of("\ufdd0");

  private final String delimiter;
  private final CSVFormat format;

  private Separator(String delimiter, boolean isPadded) {
    this.delimiter = delimiter;
    // The quote mode is what makes an empty cell null, and "" an empty string.
    format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(delimiter)
            .setIgnoreSurroundingSpaces(isPadded)
            .setQuoteMode(QuoteMode.ALL_NON_NULL)
            .get();
  }

  static Separator of(String delimiter) {
    return new Separator(delimiter, false);
  }

  /** The same, with spaces around it that belong to no cell. */
  Separator padded() {
    return new Separator(delimiter, true);
  }

  boolean isCommaOrNone() {
    return delimiter.equals(",") || delimiter.equals(NONE.delimiter);
  }

  CSVParser parse(Reader text) throws IOException {
    return CSVParser.builder().setReader(text).setFormat(format).get();
  }

  /** The first records from a line on, up to any that is malformed or cut off. */
  List<List<String>> sample(Head head, int line, int count) throws IOException {
    List<List<String>> records = new ArrayList<>();
    try (CSVParser parser = parse(head.from(line))) {
      for (CSVRecord record : parser) {
        records.add(Arrays.asList(record.values()));
        if (records.size() == count) {
          return records;
        }
      }
    } catch (UncheckedIOException malformed) {
      return records;
    }
    return head.isWholeFile() || records.size() < 2
        ? records
        : records.subList(0, records.size() - 1);
  }

  /** The cells of the record that begins in this line. None if it is malformed. */
  List<String> cellsAt(Head head, int line) throws IOException {
    List<List<String>> records = sample(head, line, 1);
    return records.isEmpty() ? Collections.emptyList() : records.get(0);
  }

  @Override
  public String toString() {
    return delimiter.equals("\t") ? "a tab" : Shown.value(delimiter);
  }
}
