package dev.isochron.database.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** Tells a user's SQL from the strings, quoted names and comments inside it. */
public final class SqlLexer {
  public static final String STRING = "'[^']*+'";
  public static final String BACKSLASH_STRING = "'(?:[^'\\\\]++|\\\\.)*+'";
  public static final String DOLLAR_STRING = "(?<!\\w)(?<tag>\\$(?:[A-Za-z_]\\w*+)?\\$).*?\\k<tag>";
  public static final String QUOTED_NAME = "\"[^\"]*+\"";
  public static final String LINE_COMMENT = "--[^\\n]*+";
  public static final String BLOCK_COMMENT = "/\\*.*?\\*/";

  /** One level of nesting is enough for code that was commented out. */
  public static final String NESTING_COMMENT =
      "/\\*(?:[^*/]++|" + BLOCK_COMMENT + "|\\*(?!/)|/)*+\\*/";

  public static final SqlLexer STANDARD =
      new SqlLexer(STRING + "|" + QUOTED_NAME, LINE_COMMENT + "|" + BLOCK_COMMENT, "?");

  private static final char QUOTED = '\'';
  private static final Pattern QUESTION_MARK = Pattern.compile("\\?\\??");

  private final Pattern opaque;
  private final String questionMark;
  @Nullable private final Pattern blockStart;

  /**
   * Takes regular expressions for quoted text and for comments, and the driver's escape for a
   * question mark that is not a parameter.
   */
  public SqlLexer(String quoted, String comments, String questionMark) {
    this(
        Pattern.compile("(?<comment>" + comments + ")|" + quoted, Pattern.DOTALL),
        questionMark,
        null);
  }

  private SqlLexer(Pattern opaque, String questionMark, @Nullable Pattern blockStart) {
    this.opaque = opaque;
    this.questionMark = questionMark;
    this.blockStart = blockStart;
  }

  /** A statement that starts with these words runs to the end of the text, semicolons and all. */
  public SqlLexer withBlocks(String firstWords) {
    return new SqlLexer(
        opaque,
        questionMark,
        Pattern.compile("\\s*(?:" + firstWords + ")\\b", Pattern.CASE_INSENSITIVE));
  }

  /** The statements between semicolons, leaving out those that are only comments. */
  public List<String> statements(String sql) {
    List<String> pieces = split(sql, ";");
    List<String> statements = new ArrayList<>();
    for (int i = 0; i < pieces.size(); i++) {
      String code = mask(pieces.get(i));
      if (blockStart != null && blockStart.matcher(code).lookingAt()) {
        statements.add(String.join(";", pieces.subList(i, pieces.size())).trim());
        break;
      }
      if (!code.trim().isEmpty()) {
        statements.add(pieces.get(i).trim());
      }
    }
    return statements;
  }

  /** The text around each place where the token stands as code. */
  public List<String> split(String sql, String token) {
    String code = mask(sql);
    List<String> pieces = new ArrayList<>();
    int start = 0;
    for (int at = code.indexOf(token); at >= 0; at = code.indexOf(token, start)) {
      pieces.add(sql.substring(start, at));
      start = at + token.length();
    }
    pieces.add(sql.substring(start));
    return pieces;
  }

  /** Whether the pattern is found in its code. */
  public boolean mentions(String sql, Pattern words) {
    return words.matcher(mask(sql)).find();
  }

  /** Makes the SQL safe to prepare where a question mark can be an operator. */
  public String escapeQuestionMarks(String sql) {
    StringBuilder escaped = new StringBuilder();
    Matcher mark = QUESTION_MARK.matcher(mask(sql));
    int start = 0;
    while (mark.find()) {
      escaped.append(sql, start, mark.start()).append(questionMark);
      start = mark.end();
    }
    return escaped.append(sql, start, sql.length()).toString();
  }

  /** Text of the same length, with comments blanked and quoted spans filled. */
  private String mask(String sql) {
    char[] code = sql.toCharArray();
    Matcher span = opaque.matcher(sql);
    while (span.find()) {
      Arrays.fill(code, span.start(), span.end(), span.group("comment") == null ? QUOTED : ' ');
    }
    return new String(code);
  }
}
