package dev.isochron.schema.text;

import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Where each field stands in a fixed-width line. Widths count Unicode characters. */
final class FixedLayout {
  private final int[] widths;
  private final int[] order;
  private final long length;

  /** The widths are by field, and the order has the fields from left to right. */
  FixedLayout(int[] widths, int[] order) {
    this.widths = widths;
    this.order = order;
    this.length = IntStream.of(widths).asLongStream().sum();
  }

  long length() {
    return length;
  }

  /** By field, with their padding. Those beyond the line's end are empty. */
  String[] cut(String line) {
    String[] cells = new String[widths.length];
    int start = 0;
    for (int field : order) {
      int end = after(line, start, widths[field]);
      cells[field] = line.substring(start, end);
      start = end;
    }
    return cells;
  }

  /** The field in which a line of this many characters ends before the field does. */
  OptionalInt fieldCutAt(int characters) {
    long start = 0;
    for (int field : order) {
      if (characters > start && characters < start + widths[field]) {
        return OptionalInt.of(field);
      }
      start += widths[field];
    }
    return OptionalInt.empty();
  }

  /** The index that is this many characters further, or the line's end. */
  static int after(String line, int start, long characters) {
    int end = start;
    for (long i = 0; i < characters && end < line.length(); i++) {
      end += Character.charCount(line.codePointAt(end));
    }
    return end;
  }
}
