package dev.isochron.database.definition;

import dev.isochron.database.expression.SqlToken;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** A column or an expression of an index. */
public final class IndexPart {
  @Nullable private final String column;
  private final List<SqlToken> expression;
  private final int prefix;
  private final boolean isDescending;

  public IndexPart(String column, int prefix, boolean isDescending) {
    this.column = column;
    this.expression = Collections.emptyList();
    this.prefix = prefix;
    this.isDescending = isDescending;
  }

  public IndexPart(List<SqlToken> expression, boolean isDescending) {
    this.column = null;
    this.expression = expression;
    this.prefix = 0;
    this.isDescending = isDescending;
  }

  /** Empty for an expression. */
  public Optional<String> column() {
    return Optional.ofNullable(column);
  }

  public List<SqlToken> expression() {
    return expression;
  }

  /** How many characters or bytes of the column it has; zero for all. */
  public int prefix() {
    return prefix;
  }

  public boolean isDescending() {
    return isDescending;
  }

  /** With a space first; empty if it ascends. */
  public String order() {
    return isDescending ? " DESC" : "";
  }
}
