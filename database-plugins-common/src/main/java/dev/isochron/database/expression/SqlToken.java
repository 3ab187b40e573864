package dev.isochron.database.expression;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A word, a literal or a symbol of SQL that a server wrote. */
public final class SqlToken {
  /** NAME is a quoted name, and BYTES a literal in hex or in bits. */
  public enum Type {
    WORD,
    NAME,
    STRING,
    NUMBER,
    BYTES,
    SYMBOL
  }

  private static final String REST =
      "|(?<bytes>0x\\p{XDigit}++|[xX]'\\p{XDigit}*+'|b'[01]*+')"
          + "|(?<number>(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?)"
          + "|(?<word>[\\w[^\\x00-\\x7f]][\\w$[^\\x00-\\x7f]]*+)"
          + "|::|<=>|<>|!=|<=|>=|\\|\\||!?~~\\*?|.";

  private static final Pattern STANDARD =
      Pattern.compile(
          "(?<blank>\\s++)|(?<name>(?:U&)?\"(?:[^\"]++|\"\")*+\")|(?<string>(?:U&)?'(?:[^']++|'')*+')"
              + REST,
          Pattern.DOTALL);

  /** MySQL runs what is inside a comment that starts with a version, so that is kept. */
  private static final Pattern WITH_BACKSLASHES =
      Pattern.compile(
          "(?<blank>\\s++|/\\*M?!\\d*+|\\*/|/\\*.*?\\*/)|(?<name>`(?:[^`]++|``)*+`)|(?<string>'(?:[^'\\\\]++|''|\\\\.)*+')"
              + REST,
          Pattern.DOTALL);

  private static final Pattern UNICODE_ESCAPE =
      Pattern.compile("\\\\(\\\\|\\p{XDigit}{4}|\\+(?:0\\p{XDigit}|10)\\p{XDigit}{4})");

  private final Type type;
  private final String text;
  private final String sql;
  private final boolean followsSpace;

  private SqlToken(Type type, String text, String sql, boolean followsSpace) {
    this.type = type;
    this.text = text;
    this.sql = sql;
    this.followsSpace = followsSpace;
  }

  public static SqlToken name(String name) {
    return new SqlToken(Type.NAME, name, '"' + name.replace("\"", "\"\"") + '"', true);
  }

  public static SqlToken string(String text) {
    return new SqlToken(Type.STRING, text, "'" + text.replace("'", "''") + "'", true);
  }

  public static List<SqlToken> split(String sql) {
    return split(STANDARD.matcher(sql), false);
  }

  /** For SQL with names in backticks, and backslash escapes in its strings. */
  public static List<SqlToken> splitWithBackslashes(String sql) {
    return split(WITH_BACKSLASHES.matcher(sql), true);
  }

  private static List<SqlToken> split(Matcher match, boolean hasEscapes) {
    List<SqlToken> tokens = new ArrayList<>();
    boolean space = false;
    while (match.find()) {
      String sql = match.group();
      boolean isBlank = match.group("blank") != null;
      if (match.group("name") != null) {
        tokens.add(new SqlToken(Type.NAME, unquote(sql, false), sql, space));
      } else if (match.group("string") != null) {
        tokens.add(new SqlToken(Type.STRING, unquote(sql, hasEscapes), sql, space));
      } else if (match.group("bytes") != null) {
        tokens.add(new SqlToken(Type.BYTES, hexOf(sql), sql, space));
      } else if (match.group("number") != null) {
        tokens.add(new SqlToken(Type.NUMBER, sql, sql, space));
      } else if (!isBlank) {
        tokens.add(
            new SqlToken(match.group("word") == null ? Type.SYMBOL : Type.WORD, sql, sql, space));
      }
      space = isBlank;
    }
    return tokens;
  }

  /** H2 writes whatever is not ASCII as U&'\00e9'. */
  private static String unescape(String text) {
    StringBuffer plain = new StringBuffer();
    Matcher escape = UNICODE_ESCAPE.matcher(text);
    while (escape.find()) {
      String code = escape.group(1);
      int character = code.equals("\\") ? '\\' : Integer.parseInt(code, 16);
      escape.appendReplacement(
          plain, Matcher.quoteReplacement(new String(Character.toChars(character))));
    }
    return escape.appendTail(plain).toString();
  }

  private static String unquote(String sql, boolean hasEscapes) {
    if (sql.startsWith("U&")) {
      return unescape(unquote(sql.substring(2), false));
    }
    StringBuilder text = new StringBuilder();
    for (int i = 1; i < sql.length() - 1; i++) {
      char next = sql.charAt(i);
      if (next == sql.charAt(0)) {
        i++;
      } else if (next == '\\' && hasEscapes) {
        next = sql.charAt(++i);
        int control = "0bnrtZ".indexOf(next);
        text.append(next == '%' || next == '_' ? "\\" : "");
        next = control < 0 ? next : "\0\b\n\r\t\032".charAt(control);
      }
      text.append(next);
    }
    return text.toString();
  }

  private static String hexOf(String sql) {
    String digits = sql.substring(2).replace("'", "");
    String hex = sql.startsWith("b") ? new BigInteger("0" + digits, 2).toString(16) : digits;
    return hex.length() % 2 == 0 ? hex : "0" + hex;
  }

  /** The tokens as the function spells them, with spaces where the server had them. */
  public static String join(List<SqlToken> tokens, Function<SqlToken, String> spelling) {
    StringBuilder sql = new StringBuilder();
    for (SqlToken token : tokens) {
      sql.append(token.followsSpace && sql.length() > 0 ? " " : "").append(spelling.apply(token));
    }
    return sql.toString();
  }

  public static String join(List<SqlToken> tokens) {
    return join(tokens, SqlToken::sql);
  }

  public Type type() {
    return type;
  }

  /** Without quotes or escapes. Bytes are in hex. */
  public String text() {
    return text;
  }

  /** As the server wrote it. */
  public String sql() {
    return sql;
  }

  public boolean followsSpace() {
    return followsSpace;
  }

  /** Whether it is this keyword, in any case, or this symbol. */
  public boolean is(String code) {
    return (type == Type.WORD || type == Type.SYMBOL) && text.equalsIgnoreCase(code);
  }

  public boolean isIdentifier() {
    return type == Type.WORD || type == Type.NAME;
  }
}
