package dev.isochron.database.expression;

import dev.isochron.values.Copyable;
import dev.isochron.values.Kind;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** Translated SQL, with what is known of its values in the source. */
public final class Operand extends Copyable<Operand> {
  private String sql;
  private Kind<?> kind;
  private int length;
  private int scale;
  private TextComparison comparison = TextComparison.EXACT;
  private List<String> members = Collections.emptyList();
  private boolean isUtf8 = true;
  @Nullable private String literal;

  public Operand(String sql, Kind<?> kind) {
    this.sql = sql;
    this.kind = kind;
  }

  /** The same values, by other SQL. */
  public Operand as(String other) {
    return copy(
        operand -> {
          operand.sql = other;
          operand.literal = null;
        });
  }

  Operand ofKind(Kind<?> other) {
    return copy(operand -> operand.kind = other);
  }

  public Operand sized(int characters, int places) {
    return copy(
        operand -> {
          operand.length = characters;
          operand.scale = places;
        });
  }

  public Operand compared(TextComparison how, boolean inUtf8) {
    return copy(
        operand -> {
          operand.comparison = how;
          operand.isUtf8 = inUtf8;
        });
  }

  public Operand among(List<String> labels) {
    return copy(operand -> operand.members = labels);
  }

  Operand withLiteral(String value) {
    return copy(operand -> operand.literal = value);
  }

  public String sql() {
    return sql;
  }

  public Kind<?> kind() {
    return kind;
  }

  /** The most characters of text; zero if that is not known. */
  public int length() {
    return length;
  }

  /** The most decimal places. */
  public int scale() {
    return scale;
  }

  public TextComparison comparison() {
    return comparison;
  }

  /** The labels of an enum; otherwise empty. */
  public List<String> members() {
    return members;
  }

  public boolean isUtf8() {
    return isUtf8;
  }

  /** The text of a constant. */
  public Optional<String> literal() {
    return Optional.ofNullable(literal);
  }

  boolean isExactNumber() {
    return kind == Kind.INTEGER || kind == Kind.DECIMAL;
  }

  boolean isNumber() {
    return isExactNumber() || kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  boolean isPlainText() {
    return kind == Kind.TEXT && members.isEmpty();
  }
}
