package dev.isochron.database.expression;

import dev.isochron.database.expression.Expression.Operator;
import dev.isochron.fault.MessageText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Parses a small part of SQL, as servers write it in their catalogs. */
public final class ExpressionParser {
  private static final int DEEPEST = 200;
  private static final Pattern COMPARISON = Pattern.compile("=|<>|!=|<=?|>=?");
  private static final Pattern CLOCK =
      Pattern.compile("current_timestamp|localtimestamp|current_date");
  private static final Pattern MORE_OF_A_TYPE =
      Pattern.compile("(?i)varying|precision|with|without|time|zone");

  private static final Pattern MEMBER =
      Pattern.compile("\\G(?:^\\\\A\\(\\(|\\|)((?:\\\\.|[^\\\\|)])*+)");

  private final TokenCursor tokens;
  private final Map<String, String> functions;
  private int depth;

  private ExpressionParser(List<SqlToken> tokens, Map<String, String> functions) {
    this.tokens = new TokenCursor(tokens);
    this.functions = functions;
  }

  /** The map gives standard SQL's names for the database's own functions, in lower case. */
  public static Expression parse(List<SqlToken> tokens, Map<String, String> functions)
      throws UntranslatableException {
    ExpressionParser parser = new ExpressionParser(tokens, functions);
    Expression whole = parser.expression();
    if (!parser.tokens.atEnd()) {
      throw parser.unexpected();
    }
    return whole;
  }

  private Expression expression() throws UntranslatableException {
    if (++depth > DEEPEST) {
      throw UntranslatableException.of("so deep an expression");
    }
    Expression whole = chain(Operator.OR);
    depth--;
    return whole;
  }

  private Expression chain(Operator operator) throws UntranslatableException {
    List<Expression> all = new ArrayList<>();
    do {
      Expression next = operator == Operator.OR ? chain(Operator.AND) : negation();
      all.addAll(next.operator() == operator ? next.operands() : Collections.singleton(next));
    } while (tokens.accept(operator.name()));
    return all.size() == 1 ? all.get(0) : new Expression(operator, "", all);
  }

  private Expression negation() throws UntranslatableException {
    return tokens.accept("NOT") ? negatedIf(true, negation()) : predicate();
  }

  private static Expression negatedIf(boolean isNegated, Expression expression) {
    return isNegated ? Expression.of(Operator.NOT, "", expression) : expression;
  }

  private Expression predicate() throws UntranslatableException {
    Expression left = sum();
    if (tokens.accept("IS")) {
      boolean isNegated = tokens.accept("NOT");
      expect("NULL");
      return negatedIf(isNegated, Expression.of(Operator.IS_NULL, "", left));
    }
    if (left.operator() == Operator.CALL && tokens.accept("<", "@")) {
      return subset(left);
    }
    if (tokens.peek().type() == SqlToken.Type.SYMBOL
        && COMPARISON.matcher(tokens.peek().text()).matches()) {
      String symbol = tokens.next().text().replace("!=", "<>");
      if ((symbol.equals("=") && tokens.accept("ANY"))
          || (symbol.equals("<>") && tokens.accept("ALL"))) {
        return negatedIf(symbol.equals("<>"), among(Operator.IN, left, array()));
      }
      return Expression.of(Operator.COMPARE, symbol, left, sum());
    }
    if (tokens.peek().is("~~") || tokens.peek().is("!~~")) {
      return negatedIf(tokens.next().is("!~~"), Expression.of(Operator.LIKE, "", left, sum()));
    }
    if (tokens.accept("REGEXP")) {
      return matching(left, sum());
    }
    boolean isNegated = tokens.accept("NOT");
    if (tokens.accept("IN", "(")) {
      return negatedIf(isNegated, among(Operator.IN, left, list(")")));
    }
    if (tokens.accept("LIKE")) {
      return negatedIf(isNegated, Expression.of(Operator.LIKE, "", left, sum()));
    }
    if (tokens.accept("BETWEEN")) {
      Expression low = Expression.of(Operator.COMPARE, ">=", left, sum());
      expect("AND");
      return negatedIf(
          isNegated,
          Expression.of(Operator.AND, "", low, Expression.of(Operator.COMPARE, "<=", left, sum())));
    }
    if (isNegated) {
      throw unexpected();
    }
    return left;
  }

  /** The form in which a copy gives PostgreSQL the members of a SET. */
  private Expression subset(Expression call) throws UntranslatableException {
    if (!call.text().equals("string_to_array")
        || call.operands().size() != 2
        || call.operand(1).withoutCasts().operator() != Operator.STRING
        || !call.operand(1).withoutCasts().text().equals(",")) {
      throw UntranslatableException.of("<@");
    }
    return among(Operator.SUBSET, call.operand(0), array());
  }

  /** Only the pattern in which a copy gives MySQL and H2 the members of a SET. */
  private static Expression matching(Expression text, Expression pattern)
      throws UntranslatableException {
    List<String> members = new ArrayList<>();
    Matcher member = MEMBER.matcher(pattern.text());
    while (member.find()) {
      members.add(member.group(1).replaceAll("\\\\(.)", "$1"));
    }
    if (pattern.operator() != Operator.STRING
        || !ExpressionSyntax.subsetPattern(members).equals(pattern.text())) {
      throw UntranslatableException.of("a regular expression");
    }
    return among(
        Operator.SUBSET,
        text,
        members.stream()
            .map(each -> Expression.of(Operator.STRING, each))
            .collect(Collectors.toList()));
  }

  private static Expression among(Operator operator, Expression first, List<Expression> others) {
    List<Expression> all = new ArrayList<>(others);
    all.add(0, first);
    return new Expression(operator, "", all);
  }

  private List<Expression> array() throws UntranslatableException {
    List<Expression> elements;
    if (tokens.accept("(")) {
      elements = array();
      expect(")");
    } else {
      expect("ARRAY");
      expect("[");
      elements = list("]");
    }
    while (tokens.accept("::")) {
      String type = typeName().replace("[]", "");
      elements.replaceAll(element -> Expression.of(Operator.CAST, type, element));
    }
    return elements;
  }

  private List<Expression> list(String end) throws UntranslatableException {
    List<Expression> all = new ArrayList<>();
    if (!tokens.accept(end)) {
      do {
        all.add(expression());
      } while (tokens.accept(","));
      expect(end);
    }
    return all;
  }

  private Expression sum() throws UntranslatableException {
    Expression left = product();
    while (tokens.peek().is("+") || tokens.peek().is("-") || tokens.peek().is("||")) {
      String symbol = tokens.next().text();
      left =
          Expression.of(
              symbol.equals("||") ? Operator.CALL : Operator.ARITHMETIC, symbol, left, product());
    }
    return left;
  }

  private Expression product() throws UntranslatableException {
    Expression left = signed();
    while (tokens.peek().is("*") || tokens.peek().is("%") || tokens.peek().is("MOD")) {
      left =
          tokens.next().is("*")
              ? Expression.of(Operator.ARITHMETIC, "*", left, signed())
              : Expression.of(Operator.CALL, "mod", left, signed());
    }
    return left;
  }

  private Expression signed() throws UntranslatableException {
    if (tokens.accept("-")) {
      Expression operand = signed();
      return operand.operator() == Operator.NUMBER && !operand.text().startsWith("-")
          ? Expression.of(Operator.NUMBER, "-" + operand.text())
          : Expression.of(Operator.ARITHMETIC, "-", Expression.of(Operator.NUMBER, "0"), operand);
    }
    Expression value = primary();
    while (tokens.accept("::")) {
      value = Expression.of(Operator.CAST, typeName(), value);
    }
    return tokens.accept("AT", "TIME", "ZONE") ? inZone(value, signed()) : value;
  }

  /** Only the present time in UTC. */
  private static Expression inZone(Expression time, Expression zone)
      throws UntranslatableException {
    Expression name = zone.withoutCasts();
    if (time.operator() != Operator.CALL
        || !time.text().equals("current_timestamp")
        || name.operator() != Operator.STRING
        || !name.text().equalsIgnoreCase("UTC")) {
      throw UntranslatableException.of("a change of time zone");
    }
    return Expression.of(Operator.CALL, "utc_timestamp");
  }

  private String typeName() {
    StringBuilder name = new StringBuilder(tokens.next().sql());
    while (true) {
      if (tokens.accept(".")) {
        name.append('.').append(tokens.next().sql());
      } else if (tokens.accept("[", "]")) {
        name.append("[]");
      } else if (tokens.peek().is("(")) {
        name.append('(').append(SqlToken.join(tokens.bracketed())).append(')');
      } else if (MORE_OF_A_TYPE.matcher(tokens.peek().sql()).matches()) {
        name.append(' ').append(tokens.next().sql());
      } else {
        return name.toString().toLowerCase(Locale.ROOT);
      }
    }
  }

  private Expression primary() throws UntranslatableException {
    if (tokens.accept("(")) {
      Expression inside = expression();
      expect(")");
      return inside;
    }
    if (tokens.accept("!")) {
      return negatedIf(true, primary());
    }
    switch (tokens.peek().type()) {
      case STRING:
        return Expression.of(Operator.STRING, tokens.next().text());
      case NUMBER:
        return Expression.of(Operator.NUMBER, tokens.next().text());
      case BYTES:
        return Expression.of(Operator.BYTES, tokens.next().text());
      case NAME:
        String name = tokens.next().text();
        // PostgreSQL quotes a function whose name is a keyword.
        return tokens.peek().is("(") ? afterWord(name) : Expression.of(Operator.COLUMN, name);
      case WORD:
        return afterWord(tokens.next().text());
      default:
        throw unexpected();
    }
  }

  private Expression afterWord(String given) throws UntranslatableException {
    String word = given.toLowerCase(Locale.ROOT);
    if (word.equals("null")) {
      return Expression.of(Operator.NULL, "");
    }
    if (word.equals("true") || word.equals("false")) {
      return Expression.of(Operator.BOOLEAN, word);
    }
    if (word.equals("case")) {
      return choice();
    }
    if (tokens.peek().type() == SqlToken.Type.STRING) {
      return prefixed(word, tokens.next().text());
    }
    if (tokens.accept(".")) {
      word += "." + tokens.next().sql();
    }
    if (word.equals("cast") && tokens.accept("(")) {
      Expression value = expression();
      expect("AS");
      Expression cast = Expression.of(Operator.CAST, typeName(), value);
      expect(")");
      return cast;
    }
    if (tokens.accept("(")) {
      if (word.equals("trim") && !tokens.accept("BOTH", "FROM")) {
        tokens.accept("FROM");
      }
      List<Expression> arguments = list(")");
      if (word.equals("regexp_like") && arguments.size() == 2) {
        return matching(arguments.get(0), arguments.get(1));
      }
      if (word.equals("timezone") && arguments.size() == 2) {
        return inZone(arguments.get(1), arguments.get(0));
      }
      return new Expression(Operator.CALL, functions.getOrDefault(word, word), arguments);
    }
    return CLOCK.matcher(word).matches()
        ? Expression.of(Operator.CALL, word)
        : Expression.of(Operator.COLUMN, given);
  }

  /** A string after its type, or after the character set that MySQL read it in. */
  private static Expression prefixed(String word, String text) throws UntranslatableException {
    if (word.matches("date|time|timestamp|_utf8(mb[34])?")
        || (word.matches("_latin1|_ascii") && text.matches("\\p{ASCII}*"))) {
      return Expression.of(Operator.STRING, text);
    }
    throw UntranslatableException.of("a string after " + word);
  }

  private Expression choice() throws UntranslatableException {
    Expression subject = tokens.peek().is("WHEN") ? null : expression();
    List<Expression> parts = new ArrayList<>();
    while (tokens.accept("WHEN")) {
      Expression test = expression();
      parts.add(subject == null ? test : Expression.of(Operator.COMPARE, "=", subject, test));
      expect("THEN");
      parts.add(expression());
    }
    parts.add(tokens.accept("ELSE") ? expression() : Expression.of(Operator.NULL, ""));
    expect("END");
    return new Expression(Operator.CASE, "", parts);
  }

  private void expect(String code) throws UntranslatableException {
    if (!tokens.accept(code)) {
      throw unexpected();
    }
  }

  private UntranslatableException unexpected() {
    return UntranslatableException.of(
        tokens.atEnd() ? "its SQL" : MessageText.value(tokens.peek().text()));
  }
}
