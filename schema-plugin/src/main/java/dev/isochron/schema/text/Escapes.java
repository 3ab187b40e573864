package dev.isochron.schema.text;

import dev.isochron.fault.MessageText;
import dev.isochron.schema.definition.SchemaProperty;
import dev.isochron.schema.file.Style;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The backslash escapes in PostgreSQL's and MySQL's exports. */
final class Escapes {
  /** A code beyond ASCII is a byte in the server's encoding, which COPY never writes. */
  private static final Pattern ASCII_CODE =
      Pattern.compile(
          "([01][0-7]{2}|[0-7]{1,2}+(?![0-7]))|x([0-7]\\p{XDigit}|\\p{XDigit}(?!\\p{XDigit}))");

  private static final Escapes POSTGRESQL = new Escapes("bfnrtv", "\b\f\n\r\t\013", true);
  private static final Escapes MYSQL = new Escapes("0bnrtZ", "\0\b\n\r\t\032", false);

  private final String letters;
  private final String meanings;
  private final boolean hasCodes;

  private Escapes(String letters, String meanings, boolean hasCodes) {
    this.letters = letters;
    this.meanings = meanings;
    this.hasCodes = hasCodes;
  }

  static Escapes of(Style style) {
    return style == Style.MYSQL ? MYSQL : POSTGRESQL;
  }

  /** An escape that the database would not write shows that the file has another style. */
  String resolve(String cell, String delimiter) throws MalformedRowException {
    int at = cell.indexOf('\\');
    if (at < 0) {
      return cell;
    }
    StringBuilder text = new StringBuilder(cell.length());
    Matcher code = ASCII_CODE.matcher(cell);
    int from = 0;
    for (; at >= 0; at = cell.indexOf('\\', from)) {
      text.append(cell, from, at);
      from = at + 2;
      if (from > cell.length()) {
        throw unknown("\\");
      }
      char next = cell.charAt(at + 1);
      if (letters.indexOf(next) >= 0) {
        text.append(meanings.charAt(letters.indexOf(next)));
      } else if ("\\\t\r\n".indexOf(next) >= 0 || next == delimiter.charAt(0)) {
        text.append(next);
      } else if (hasCodes && code.region(at + 1, cell.length()).lookingAt()) {
        boolean isHex = next == 'x';
        text.append((char) Integer.parseInt(code.group(isHex ? 2 : 1), isHex ? 16 : 8));
        from = code.end();
      } else {
        throw unknown(cell.substring(at, from));
      }
    }
    return text.append(cell, from, cell.length()).toString();
  }

  private static MalformedRowException unknown(String escape) {
    return new MalformedRowException(
        MessageText.value(escape) + " is no escape that this style writes in a value.",
        "Set style to the file's own, or correct the line.",
        SchemaProperty.STYLE);
  }
}
