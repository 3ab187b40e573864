package dev.isochron.schema.text;

import dev.isochron.fault.MessageText;
import dev.isochron.schema.definition.SchemaProperty;
import dev.isochron.schema.file.ColumnNames;
import dev.isochron.schema.file.FileLocation;
import dev.isochron.schema.file.FileOptions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the header of a fixed-width file. Most have none. */
final class FixedHeader {
  private static final Pattern SPACES = Pattern.compile("\\s+");

  private static final int SAMPLED_LINES = 3;

  /** Four digits could be the year in a title. */
  private static final Pattern CODE = Pattern.compile("\\d{5,}+");

  /** Names that are all cut shorter than this could be a row of codes. */
  private static final int MIN_NAME_WIDTH = 4;

  final FixedLayout layout;

  /** Empty if there is no header. */
  final OptionalInt line;

  private FixedHeader(FixedLayout layout, OptionalInt line) {
    this.layout = layout;
    this.line = line;
  }

  /** The widths are by field. */
  static FixedHeader find(
      FileHead head, TextColumns columns, int[] widths, FileOptions options, FileLocation file) {
    FixedLayout usual = new FixedLayout(widths, IntStream.range(0, widths.length).toArray());
    List<Integer> lines = head.nonBlankLines();
    if (lines.isEmpty() && head.isWholeFile() && !options.allowsEmptyFile()) {
      throw file.empty();
    }
    if (options.header().isPresent()) {
      boolean skips = !lines.isEmpty() && options.header().get() == FileOptions.Header.IGNORE;
      return new FixedHeader(usual, skips ? OptionalInt.of(lines.get(0)) : OptionalInt.empty());
    }
    for (int line : lines) {
      Optional<FixedLayout> named =
          orderIn(head.line(line), columns.names, widths)
              .map(order -> new FixedLayout(widths, order));
      if (named.isPresent()) {
        for (int above : lines.subList(0, lines.indexOf(line))) {
          refuseIfRow(head.line(above), named.get(), columns, file.line(above), line);
        }
        return new FixedHeader(named.get(), OptionalInt.of(line));
      }
    }
    int top = lines.isEmpty() ? 1 : lines.get(0);
    List<String> first =
        Stream.of(usual.cut(head.line(top))).map(Cells::trim).collect(Collectors.toList());
    if (first.stream().filter(cell -> columns.names.fieldOf(cell).isPresent()).count() * 2
        >= widths.length) {
      throw columns.wrongHeader(first, file.line(top), false);
    }
    if (!hasTypedValues(head.line(top), usual, columns) && !hasColumnOfCodes(head, lines, usual)) {
      throw file.line(top)
          .failure(
              String.format(
                  "none of the first %s lines has the definition's names, and %s could be a row, a title or a header.",
                  FileHead.LINES, MessageText.value(head.line(top))),
              "Set header to none if it is a row, or to ignore to skip it.",
              SchemaProperty.HEADER);
    }
    return new FixedHeader(usual, OptionalInt.empty());
  }

  /** A short line could be a title with a year in it, so it needs a value in each typed column. */
  private static boolean hasTypedValues(String line, FixedLayout layout, TextColumns columns) {
    String[] cells = layout.cut(line);
    return columns.recognize(cells)
        && (line.codePointCount(0, line.length()) >= layout.length()
            || IntStream.range(0, cells.length)
                .allMatch(
                    field ->
                        columns.get(field).isString()
                            || columns.get(field).recognizes(cells[field])));
  }

  /** Whether the first lines all have a row's length, and digits that fill the same column. */
  private static boolean hasColumnOfCodes(FileHead head, List<Integer> lines, FixedLayout layout) {
    List<String> texts =
        lines.stream().limit(SAMPLED_LINES).map(head::line).collect(Collectors.toList());
    if (texts.isEmpty()
        || texts.stream()
            .anyMatch(text -> text.codePointCount(0, text.length()) != layout.length())) {
      return false;
    }
    List<String[]> rows = texts.stream().map(layout::cut).collect(Collectors.toList());
    return IntStream.range(0, rows.get(0).length)
        .anyMatch(field -> rows.stream().allMatch(row -> CODE.matcher(row[field]).matches()));
  }

  /** Any title can be cut into strings, so only its length tells it from a row of them. */
  private static void refuseIfRow(
      String text, FixedLayout layout, TextColumns columns, FileLocation location, int headerLine) {
    if (!columns.areAllStrings() || text.codePointCount(0, text.length()) == layout.length()) {
      columns.refuseIfRow(layout.cut(text), location, headerLine);
    }
  }

  /** The order of the fields, if the line names them all: as words, or each within its width. */
  private static Optional<int[]> orderIn(String line, ColumnNames names, int[] widths) {
    int[] words =
        SPACES
            .splitAsStream(line.trim())
            .limit(widths.length + 1L)
            .mapToInt(word -> names.fieldOf(word).orElse(-1))
            .toArray();
    if (words.length == widths.length
        && IntStream.of(words).filter(field -> field >= 0).distinct().count() == widths.length) {
      return Optional.of(words);
    }
    if (IntStream.of(widths).allMatch(width -> width < MIN_NAME_WIDTH)) {
      return Optional.empty();
    }
    Set<Integer> order = new LinkedHashSet<>();
    int start = 0;
    while (order.size() < widths.length) {
      int from = start;
      OptionalInt next =
          IntStream.range(0, widths.length)
              .filter(
                  field ->
                      !order.contains(field)
                          && isNameAt(line, from, names.nameOf(field), widths[field]))
              .findFirst();
      if (!next.isPresent()) {
        return Optional.empty();
      }
      order.add(next.getAsInt());
      start = FixedLayout.after(line, start, widths[next.getAsInt()]);
    }
    return Cells.isBlank(line.substring(start))
        ? Optional.of(order.stream().mapToInt(Integer::intValue).toArray())
        : Optional.empty();
  }

  /** A name that is longer than its column is cut to fit. */
  private static boolean isNameAt(String line, int start, String name, int width) {
    String cell = ColumnNames.plain(line.substring(start, FixedLayout.after(line, start, width)));
    return !cell.isEmpty()
        && cell.equals(ColumnNames.plain(name.substring(0, FixedLayout.after(name, 0, width))));
  }
}
