package dev.isochron.database.read.query;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.table.Column;
import java.io.Serializable;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.annotation.Nullable;

/** A condition on rows, with its values as parameters. */
public final class Condition implements Serializable {
  public static final Condition ALWAYS = of("1 = 1");
  public static final Condition NEVER = of("1 = 0");

  final String sql;
  private final List<BoundValue> bounds;

  Condition(String sql, List<BoundValue> bounds) {
    this.sql = sql;
    this.bounds = bounds;
  }

  public static Condition of(String sql) {
    return new Condition(sql, Collections.emptyList());
  }

  /** With no bound, it always holds. */
  public static Condition comparing(String key, String operator, @Nullable BoundValue bound) {
    return bound == null
        ? ALWAYS
        : new Condition(
            key + " " + operator + " " + bound.placeholder, Collections.singletonList(bound));
  }

  public Condition and(Condition other) {
    if (isAlways() || other.isAlways()) {
      return isAlways() ? other : this;
    }
    List<BoundValue> both = new ArrayList<>(bounds);
    both.addAll(other.bounds);
    return new Condition(sql + " AND " + other.sql, both);
  }

  public Condition orNull(String key) {
    return isAlways() ? this : new Condition("((" + sql + ") OR " + key + " IS NULL)", bounds);
  }

  public Condition negated() {
    return new Condition("NOT (" + sql + ")", bounds);
  }

  public boolean hasParameters() {
    return !bounds.isEmpty();
  }

  private boolean isAlways() {
    return sql.equals(ALWAYS.sql);
  }

  /** Gives the position after its last parameter. */
  public int bind(PreparedStatement statement, int first, TypeTable types) throws SQLException {
    int position = first;
    Map<Column, ColumnMapping<?>> mappings = new HashMap<>();
    Function<Column, ColumnMapping<?>> lookUp = column -> BoundValue.mappingOf(column, types);
    for (BoundValue bound : bounds) {
      mappings.computeIfAbsent(bound.column, lookUp).bind(statement, position++, bound.value);
    }
    return position;
  }

  public String sql() {
    return sql;
  }
}
