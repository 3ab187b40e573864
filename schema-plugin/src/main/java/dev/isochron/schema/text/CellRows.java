package dev.isochron.schema.text;

import dev.isochron.schema.file.FileLocation;
import java.io.Closeable;
import java.io.IOException;
import javax.annotation.Nullable;

/** One pass over a text file's rows as cells. Titles, headers and blank rows are skipped. */
abstract class CellRows implements Closeable {
  final RowText text;
  final SkippedLines skipped;

  /** The text begins with the header, or else with the file's first line. */
  CellRows(RowText text) {
    this.text = text;
    skipped = new SkippedLines(text.file);
    skipped.add(SkippedLines.Reason.TITLE, 1, text.firstLine);
  }

  /** The cells in the order of the fields, null where one is empty. Null after the last row. */
  @Nullable
  abstract String[] next() throws IOException;

  /** Where the current row begins. */
  final FileLocation location() {
    return text.location();
  }

  /** Whether it is a CSV in the strict sense, in which 1.234 has a decimal point. */
  boolean isCommaSeparated() {
    return false;
  }

  @Override
  public final void close() throws IOException {
    text.close();
  }
}
