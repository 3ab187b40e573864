package dev.isochron.database.definition;

import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.table.TableName;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** A condition that no row may make false. */
public final class CheckConstraint {
  /** Ends the name of a check that does for a column what its type did in the source. */
  static final String OF_TYPE = "_fits";

  private final String name;
  private final List<SqlToken> condition;
  private final boolean holds;
  @Nullable private final String typedColumn;

  public CheckConstraint(String name, List<SqlToken> condition, boolean holds) {
    this(name, condition, holds, null);
  }

  private CheckConstraint(
      String name, List<SqlToken> condition, boolean holds, @Nullable String typedColumn) {
    this.name = name;
    this.condition = condition;
    this.holds = holds;
    this.typedColumn = typedColumn;
  }

  /** What a column's type demands, such as the range of an UNSIGNED or the check of a domain. */
  public static CheckConstraint ofType(TableName table, String column, List<SqlToken> condition) {
    return new CheckConstraint(table.table() + "_" + column + OF_TYPE, condition, true, column);
  }

  public String name() {
    return name;
  }

  public List<SqlToken> condition() {
    return condition;
  }

  /** False if it is NOT VALID or NOT ENFORCED, so that rows may break it. */
  public boolean holds() {
    return holds;
  }

  /** The column whose type it comes from. A copy that keeps the type needs no check. */
  public Optional<String> typedColumn() {
    return Optional.ofNullable(typedColumn);
  }
}
