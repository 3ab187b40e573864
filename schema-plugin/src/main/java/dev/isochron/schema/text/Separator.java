package dev.isochron.schema.text;

import dev.isochron.fault.MessageText;
import dev.isochron.schema.file.FileOptions;
import dev.isochron.schema.file.Style;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** What stands between the cells of a delimited file, and how a cell is written. */
final class Separator {
  /** For one column, whose cells may hold any delimiter. This is no character in Unicode. */
  private static final String NONE = "\ufdd0";

  final String delimiter;
  final Style style;

  /** Whether the spaces around the delimiter belong to no cell. */
  final boolean isPadded;

  private final Optional<String> nullMarker;

  private Separator(String delimiter, boolean isPadded, Style style, Optional<String> nullMarker) {
    this.delimiter = delimiter;
    this.isPadded = isPadded;
    this.style = style;
    this.nullMarker = nullMarker;
  }

  /** The separators to try. There is only one if the options name a delimiter. */
  static List<Separator> candidates(FileOptions options) {
    return options
        .delimiter()
        .map(Stream::of)
        .orElseGet(() -> options.style().isCsv() ? Stream.of(",", ";", "\t", "|") : Stream.of("\t"))
        .map(delimiter -> new Separator(delimiter, false, options.style(), options.nullMarker()))
        .collect(Collectors.toList());
  }

  Separator padded() {
    return new Separator(delimiter, true, style, nullMarker);
  }

  /** The same, for lines that are one cell each. */
  Separator none() {
    return new Separator(NONE, false, style, nullMarker);
  }

  /** Whether it is a CSV in the strict sense. One column shows no delimiter, so its style must. */
  boolean isComma() {
    return delimiter.equals(",") || (delimiter.equals(NONE) && style == Style.RFC4180);
  }

  /** What a cell with no quotes stands for. */
  @Nullable
  String valueOf(String written) throws MalformedRowException {
    if (nullMarker.isPresent() ? nullMarker.get().equals(written) : isUsualNull(written)) {
      return null;
    }
    if (style.hasEscapes()) {
      return Escapes.of(style).resolve(written, delimiter);
    }
    return style == Style.BCP && written.equals("\0") ? "" : written;
  }

  private boolean isUsualNull(String written) {
    return style.hasEscapes()
        ? written.equals("\\N") || (style == Style.MYSQL && written.equals("NULL"))
        : written.isEmpty();
  }

  /**
   * Up to {@code count} rows from this line on. Stops at a malformed row, and drops a last row that
   * may be incomplete, unless it is the only one.
   */
  List<ParsedRow> sample(FileHead head, int line, int count) throws IOException {
    List<ParsedRow> rows = new ArrayList<>();
    RowParser parser = new RowParser(head.from(line), this, !head.isWholeFile());
    try {
      for (ParsedRow row = parser.next(); row != null; row = parser.next()) {
        rows.add(row);
        if (rows.size() == count) {
          return rows;
        }
      }
    } catch (MalformedRowException e) {
      return rows;
    }
    return head.isWholeFile() || rows.size() < 2 ? rows : rows.subList(0, rows.size() - 1);
  }

  /** The row that begins in this line. It has no cells if it is malformed. */
  ParsedRow rowAt(FileHead head, int line) throws IOException {
    return sample(head, line, 1).stream().findFirst().orElseGet(ParsedRow::new);
  }

  List<String> cellsAt(FileHead head, int line) throws IOException {
    return rowAt(head, line).cells;
  }

  @Override
  public String toString() {
    return delimiter.equals("\t") ? "a tab" : MessageText.value(delimiter);
  }
}
