package dev.isochron.database.read.query;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.Column;
import dev.isochron.values.Kind;
import java.io.Serializable;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import javax.annotation.Nullable;

/** A condition on rows, with its values as parameters. */
public final class Condition implements Serializable {
  public static final Condition ALWAYS = of("1 = 1");
  public static final Condition NEVER = of("1 = 0");

  final String sql;
  private final List<BoundValue> bounds;

  private Condition(String sql, List<BoundValue> bounds) {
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

  /** That the columns have one of these lists of values, of which there is at least one. */
  public static Condition among(
      List<Column> columns, List<Object[]> keys, Identifiers names, TypeTable types) {
    if (columns.size() == 1 && BoundValue.mappingOf(columns.get(0), types).kind() == Kind.INTEGER) {
      // Digits need no quoting, and are quicker to send than thousands of parameters.
      StringJoiner numbers = new StringJoiner(",", " IN (", ")");
      keys.forEach(key -> numbers.add(Long.toString((Long) key[0])));
      return of(names.quote(columns.get(0).name()) + numbers);
    }
    List<BoundValue> models = new ArrayList<>();
    StringJoiner match = new StringJoiner(" AND ");
    for (Column column : columns) {
      BoundValue model = new BoundValue(column, types, "");
      models.add(model);
      match.add(names.quote(column.name()) + " = " + model.placeholder);
    }
    List<BoundValue> bounds = new ArrayList<>();
    for (Object[] key : keys) {
      for (int i = 0; i < key.length; i++) {
        bounds.add(models.get(i).at((Serializable) key[i]));
      }
    }
    if (columns.size() > 1) {
      return new Condition("(" + repeated(match.toString(), keys.size(), " OR ") + ")", bounds);
    }
    String list = repeated(models.get(0).placeholder, keys.size(), ", ");
    return new Condition(names.quote(columns.get(0).name()) + " IN (" + list + ")", bounds);
  }

  private static String repeated(String sql, int times, String separator) {
    return String.join(separator, Collections.nCopies(times, sql));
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
