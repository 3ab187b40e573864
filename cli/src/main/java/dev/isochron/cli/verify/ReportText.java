package dev.isochron.cli.verify;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import javax.annotation.Nullable;

/** Values and names as short text that is safe for a terminal, and hides no character. */
final class ReportText {
  private static final int CHARACTERS = 60;
  private static final int BYTES = 30;

  private ReportText() {}

  static String name(String name) {
    return escaped(name);
  }

  /** Takes what a {@link Cell} shows. */
  static String of(@Nullable Object value) {
    return from(0, value);
  }

  /** Both values from a little before their first difference. */
  static BothSides<String> contrast(@Nullable Object from, @Nullable Object to) {
    if (from instanceof byte[] left && to instanceof byte[] right) {
      int start = start(Arrays.mismatch(left, right), BYTES);
      return new BothSides<>(from(start, left), from(start, right));
    }
    if (from instanceof String left && to instanceof String right) {
      int at = firstDifference(left, right);
      int start = start(left.codePointCount(0, at), CHARACTERS);
      // Letters of two scripts can look alike, as can an accented letter and a letter with an
      // accent.
      boolean mayLookAlike =
          at < Math.min(left.length(), right.length())
              && Math.max(left.charAt(at), right.charAt(at)) > '~';
      return new BothSides<>(
          from(start, left) + (mayLookAlike ? codeAt(left, at) : ""),
          from(start, right) + (mayLookAlike ? codeAt(right, at) : ""));
    }
    return new BothSides<>(of(from), of(to));
  }

  private static int start(int difference, int width) {
    return difference < width * 3 / 4 ? 0 : difference - width / 3;
  }

  private static int firstDifference(String left, String right) {
    int at = 0;
    while (at < Math.min(left.length(), right.length())
        && left.codePointAt(at) == right.codePointAt(at)) {
      at += Character.charCount(left.codePointAt(at));
    }
    return at;
  }

  private static String codeAt(String text, int index) {
    return String.format(Locale.ROOT, " (differs at U+%04X)", text.codePointAt(index));
  }

  private static String from(int start, @Nullable Object value) {
    if (value instanceof byte[] bytes) {
      int end = Math.min(bytes.length, start + BYTES);
      String hex = "x'" + HexFormat.of().formatHex(bytes, start, end) + "'";
      return part(hex, start, end, bytes.length, "bytes");
    }
    if (value instanceof String text) {
      int length = text.codePointCount(0, text.length());
      int end = Math.min(length, start + CHARACTERS);
      String piece =
          text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
      return part("'" + escaped(piece).replace("'", "\\'") + "'", start, end, length, "characters");
    }
    return value == null ? "NULL" : "(unreadable)";
  }

  private static String part(String piece, int start, int end, int length, String units) {
    if (start == 0 && end == length) {
      return piece;
    }
    return String.format(
        Locale.ROOT,
        "%s%s%s (%s %,d to %,d of %,d)",
        start > 0 ? "..." : "",
        piece,
        end < length ? "..." : "",
        units,
        start + 1,
        end,
        length);
  }

  private static String escaped(String text) {
    StringBuilder shown = new StringBuilder();
    text.codePoints().forEach(point -> shown.append(escaped(point)));
    return shown.toString();
  }

  private static String escaped(int point) {
    return switch (point) {
      case ' ' -> " ";
      case '\\' -> "\\\\";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default ->
          isVisible(point)
              ? Character.toString(point)
              : String.format(Locale.ROOT, "\\u{%x}", point);
    };
  }

  private static boolean isVisible(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.PRIVATE_USE,
          Character.UNASSIGNED,
          Character.SPACE_SEPARATOR,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.NON_SPACING_MARK ->
          false;
      default -> true;
    };
  }
}
