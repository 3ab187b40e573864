package dev.isochron.schema.text;

import javax.annotation.Nullable;

/** What counts as padding. */
final class Cells {
  private static final char DOS_END_OF_FILE = 0x1a;

  private Cells() {}

  static boolean isBlank(@Nullable String cell) {
    return cell == null || trim(cell).isEmpty();
  }

  /** Also takes off no-break spaces. */
  static String trim(String cell) {
    int start = 0;
    int end = cell.length();
    while (start < end && isPadding(cell.charAt(start))) {
      start++;
    }
    while (start < end && isPadding(cell.charAt(end - 1))) {
      end--;
    }
    return cell.substring(start, end);
  }

  private static boolean isPadding(char c) {
    return c <= ' '
        ? Character.isWhitespace(c) || c == DOS_END_OF_FILE
        : c > Byte.MAX_VALUE && Character.isSpaceChar(c);
  }
}
