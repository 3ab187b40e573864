package dev.isochron.database.expression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A place in a list of tokens. Past the end, it gives a symbol that no SQL asks for. */
public final class TokenCursor {
  private static final SqlToken END = SqlToken.split(";").get(0);

  private final List<SqlToken> tokens;
  private int position;

  public TokenCursor(List<SqlToken> tokens) {
    this.tokens = tokens;
  }

  public boolean atEnd() {
    return position >= tokens.size();
  }

  public SqlToken peek() {
    return atEnd() ? END : tokens.get(position);
  }

  public SqlToken next() {
    SqlToken token = peek();
    position = Math.min(position + 1, tokens.size());
    return token;
  }

  /** Moves past these keywords or symbols, if all of them come next. */
  public boolean accept(String... codes) {
    for (int i = 0; i < codes.length; i++) {
      if (position + i >= tokens.size() || !tokens.get(position + i).is(codes[i])) {
        return false;
      }
    }
    position += codes.length;
    return true;
  }

  /** Moves past the brackets that come next, and gives what is inside. Empty if none come. */
  public List<SqlToken> bracketed() {
    if (!accept("(")) {
      return Collections.emptyList();
    }
    int start = position;
    for (int depth = 1; depth > 0 && !atEnd(); ) {
      depth += depthOf(next());
    }
    return tokens.subList(start, Math.max(start, position - 1));
  }

  /**
   * Moves up to the first of these keywords or symbols outside brackets, and gives what it passed.
   */
  public List<SqlToken> until(String... codes) {
    int start = position;
    int depth = 0;
    while (!atEnd() && (depth > 0 || Arrays.stream(codes).noneMatch(peek()::is))) {
      depth += depthOf(next());
    }
    return tokens.subList(start, position);
  }

  /** The pieces between the commas that are outside brackets. */
  public static List<List<SqlToken>> items(List<SqlToken> tokens) {
    List<List<SqlToken>> items = new ArrayList<>();
    for (TokenCursor cursor = new TokenCursor(tokens); !cursor.atEnd(); cursor.next()) {
      items.add(cursor.until(","));
    }
    return items;
  }

  private static int depthOf(SqlToken token) {
    if (token.is("(") || token.is("[")) {
      return 1;
    }
    return token.is(")") || token.is("]") ? -1 : 0;
  }
}
