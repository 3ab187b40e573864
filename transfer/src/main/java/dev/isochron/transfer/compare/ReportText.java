package dev.isochron.transfer.compare;

import dev.isochron.values.Kind;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** Values and names as short text that is safe for a terminal, and hides no character. */
final class ReportText {
  private static final int CHARACTERS = 60;
  private static final int BYTES = 30;

  /** Control, format, private and unassigned characters, separators, and combining marks. */
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Cn}\\p{Z}\\p{Mn}]");

  private ReportText() {}

  static String name(String text) {
    return text.codePoints().mapToObj(ReportText::escaped).collect(Collectors.joining());
  }

  /** Takes what a {@link Cell} shows. */
  static String of(@Nullable Object value) {
    return from(0, value);
  }

  /** Both values from a little before their first difference. */
  static BothSides<String> contrast(@Nullable Object from, @Nullable Object to) {
    if (from instanceof byte[] && to instanceof byte[]) {
      int start = start(ValueBytes.mismatch((byte[]) from, (byte[]) to), BYTES);
      return new BothSides<>(from(start, from), from(start, to));
    }
    if (from instanceof String && to instanceof String) {
      String left = (String) from;
      String right = (String) to;
      int at = firstDifference(left, right);
      int start = start(left.codePointCount(0, at), CHARACTERS);
      // Latin and Cyrillic letters can look alike, and so can composed and combining accents.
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
    if (value instanceof byte[]) {
      byte[] bytes = (byte[]) value;
      int end = Math.min(bytes.length, start + BYTES);
      String hex = "x'" + Kind.BYTES.format(Arrays.copyOfRange(bytes, start, end)) + "'";
      return part(hex, start, end, bytes.length, "bytes");
    }
    if (value instanceof String) {
      String text = (String) value;
      int length = text.codePointCount(0, text.length());
      int end = Math.min(length, start + CHARACTERS);
      String piece =
          text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
      return part("'" + name(piece).replace("'", "\\'") + "'", start, end, length, "characters");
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

  private static String escaped(int point) {
    int named = "\\\n\r\t".indexOf(point);
    if (named >= 0) {
      return "\\" + "\\nrt".charAt(named);
    }
    String character = new String(Character.toChars(point));
    return point != ' ' && INVISIBLE.matcher(character).matches()
        ? String.format(Locale.ROOT, "\\u{%x}", point)
        : character;
  }
}
