package dev.isochron.database.expression;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A parsed expression, in no database's words. */
public final class Expression {
  /** What a node does. Its text is a name, a literal's value, an operator or a type. */
  public enum Operator {
    COLUMN,
    STRING,
    NUMBER,
    BYTES,
    BOOLEAN,
    NULL,
    AND,
    OR,
    NOT,
    COMPARE,
    IS_NULL,
    IN,
    LIKE,
    ARITHMETIC,
    CALL,
    CAST,
    /** Conditions and their results in turn, and last the result for no condition. */
    CASE,
    /** The first operand is a list, between commas, of some of the others. */
    SUBSET
  }

  private final Operator operator;
  private final String text;
  private final List<Expression> operands;

  Expression(Operator operator, String text, List<Expression> operands) {
    this.operator = operator;
    this.text = text;
    this.operands = operands;
  }

  static Expression of(Operator operator, String text, Expression... operands) {
    return new Expression(operator, text, Arrays.asList(operands));
  }

  public Operator operator() {
    return operator;
  }

  public String text() {
    return text;
  }

  public List<Expression> operands() {
    return operands;
  }

  Expression operand(int index) {
    return operands.get(index);
  }

  public Expression withoutCasts() {
    return operator == Operator.CAST ? operand(0).withoutCasts() : this;
  }

  /** The value of a number, which PostgreSQL shows as a cast string if it is negative or large. */
  public Optional<BigDecimal> number() {
    Expression bare = withoutCasts();
    return (bare.operator == Operator.NUMBER || bare.operator == Operator.STRING)
            && bare.text.matches("-?\\d+(\\.\\d+)?")
        ? Optional.of(new BigDecimal(bare.text))
        : Optional.empty();
  }

  /** The names of the columns in it. */
  public Set<String> columns() {
    Set<String> names = new LinkedHashSet<>();
    if (operator == Operator.COLUMN) {
      names.add(text);
    }
    operands.forEach(operand -> names.addAll(operand.columns()));
    return names;
  }
}
