package dev.isochron.database.read.query;

import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.Column;
import dev.isochron.values.Kind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Spells the condition that finds rows by their keys. A row that it missed would count as deleted.
 */
public final class KeySearch {
  /** A server plans a long OR slowly. */
  private static final int MOST_ALTERNATIVES = 200;

  /** MySQL compares a list of other parameters otherwise than one alone: no TIME is ever in it. */
  private static final List<Kind<?>> LISTED =
      Arrays.asList(Kind.INTEGER, Kind.DECIMAL, Kind.TEXT, Kind.UUID, Kind.BYTES);

  private final List<Column> columns;
  private final List<BoundValue> models = new ArrayList<>();
  private final Dialect dialect;
  private final Kind<?> firstKind;

  public KeySearch(List<Column> columns, Dialect dialect) {
    this.columns = columns;
    this.dialect = dialect;
    columns.forEach(column -> models.add(new BoundValue(column, dialect.types(), "")));
    firstKind = BoundValue.mappingOf(columns.get(0), dialect.types()).kind();
  }

  private boolean isList() {
    return columns.size() == 1 && LISTED.contains(firstKind);
  }

  /** How many keys one condition may have. */
  public int mostKeys() {
    int values = dialect.reads().mostListedValues();
    return isList() ? values : Math.min(MOST_ALTERNATIVES, values / columns.size());
  }

  /** For one key at least. */
  public Condition among(List<Object[]> keys, Identifiers names) {
    String first = names.quote(columns.get(0).name());
    if (isList() && firstKind == Kind.INTEGER) {
      // Digits need no quoting, and are quicker to send than thousands of parameters.
      StringJoiner numbers = new StringJoiner(",", first + " IN (", ")");
      keys.forEach(key -> numbers.add(Long.toString((Long) key[0])));
      return Condition.of(numbers.toString());
    }
    List<BoundValue> bounds = new ArrayList<>();
    for (Object[] key : keys) {
      for (int i = 0; i < key.length; i++) {
        bounds.add(models.get(i).at((Serializable) key[i]));
      }
    }
    if (isList()) {
      String list = repeated(models.get(0).placeholder, keys.size(), ", ");
      return new Condition(first + " IN (" + list + ")", bounds);
    }
    String match =
        models.stream()
            .map(model -> names.quote(model.column.name()) + " = " + typed(model))
            .collect(Collectors.joining(" AND "));
    return new Condition("(" + repeated(match, keys.size(), " OR ") + ")", bounds);
  }

  /** A comparison does not tell the server which composite type a parameter has. */
  private static String typed(BoundValue model) {
    return model.column.nesting() == Column.Nesting.COMPOSITE
        ? "CAST(" + model.placeholder + " AS " + model.column.declaration() + ")"
        : model.placeholder;
  }

  private static String repeated(String sql, int times, String separator) {
    return String.join(separator, Collections.nCopies(times, sql));
  }
}
