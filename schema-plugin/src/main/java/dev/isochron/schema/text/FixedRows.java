package dev.isochron.schema.text;

import dev.isochron.schema.file.FileOptions;
import dev.isochron.schema.file.Style;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** The rows of a fixed-width file. */
final class FixedRows extends CellRows {
  private static final Pattern UNDERLINE = Pattern.compile("[-=]{2}[-= ]*+");
  private static final Pattern PADDED_NUMBER = Pattern.compile(" ++\\S|[+-]?0\\d");
  private static final String REMEDY = "Check the definition's widths, and that the file is whole.";

  private final FixedLayout layout;
  private final TextColumns columns;

  private final BufferedReader lines;
  private final boolean isUtf8;
  private final boolean skipsLines;
  private final Optional<String> nullMarker;

  @Nullable private final String header;
  private long number;
  private boolean isBelowHeader;

  FixedRows(
      FixedHeader found, TextColumns columns, RowText text, boolean isUtf8, FileOptions options)
      throws IOException {
    super(text);
    skipsLines = options.style() == Style.SPREADSHEET;
    nullMarker = options.nullMarker();
    this.layout = found.layout;
    this.columns = columns;

    this.lines = new BufferedReader(text);
    this.isUtf8 = isUtf8;
    number = text.firstLine;
    isBelowHeader = found.line.isPresent();
    header = isBelowHeader ? Cells.trim(Objects.requireNonNull(nextLine())) : null;
  }

  @Override
  @Nullable
  String[] next() throws IOException {
    String line = nextLine();
    while (line != null && skipsLines && skip(line)) {
      line = nextLine();
    }
    if (line == null) {
      return null;
    }
    isBelowHeader = false;
    if (columns.count() == 1) {
      skipped.refuseBlankAboveRow();
    }
    String[] cells = layout.cut(line);
    checkLength(line, cells);
    for (int field = 0; field < cells.length; field++) {
      String value = Cells.trim(cells[field]);
      cells[field] = value.equals(nullMarker.orElse("")) ? null : value;
    }
    return cells;
  }

  /** Counts a line that is no row. */
  private boolean skip(String line) {
    String content = Cells.trim(line);
    SkippedLines.Reason reason;
    if (content.isEmpty()) {
      reason = SkippedLines.Reason.BLANK;
    } else if (columns.count() > 1 && content.equals(header)) {
      // Reports repeat their header on each page.
      isBelowHeader = true;
      reason = SkippedLines.Reason.HEADER;
    } else if (isBelowHeader && UNDERLINE.matcher(content).matches()) {
      reason = SkippedLines.Reason.UNDERLINE;
    } else {
      return false;
    }
    skipped.add(reason, number - 1, number);
    return true;
  }

  /** A line may lack the spaces at its end, which editors remove, but nothing else. */
  private void checkLength(String line, String[] cells) {
    int length = line.codePointCount(0, line.length());
    if (length > layout.length()
        && !Cells.isBlank(line.substring(FixedLayout.after(line, 0, layout.length())))) {
      throw location().failure(lengthOf(length) + ".", REMEDY);
    }
    if (length >= layout.length()) {
      return;
    }
    if (isUtf8 && line.getBytes(StandardCharsets.UTF_8).length == layout.length()) {
      throw location()
          .failure(
              lengthOf(length) + ", which is its length in bytes.",
              "Have the file padded by characters, or written in an encoding of one byte for each.");
    }
    OptionalInt cut = layout.fieldCutAt(length);
    if (text.hasEnded()) {
      throw location()
          .failure(
              lengthOf(length) + ", and the file ends there with no line break.",
              "Get a whole copy of the file, or end it with a line break if it is whole.");
    }
    if (cut.isPresent() && isRightAligned(cells[cut.getAsInt()], columns.get(cut.getAsInt()))) {
      throw location().failure(lengthOf(length) + ", so a value may be cut short.", REMEDY);
    }
  }

  private static boolean isRightAligned(String cell, TextColumn column) {
    return column.isNumber() && PADDED_NUMBER.matcher(cell).lookingAt();
  }

  private String lengthOf(int length) {
    return "the line has " + length + " characters, and the widths add up to " + layout.length();
  }

  @Nullable
  private String nextLine() throws IOException {
    text.beginRow(number++);
    return lines.readLine();
  }
}
