package dev.isochron.database.read.incremental;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.read.query.BoundValue;
import dev.isochron.database.read.query.Condition;
import dev.isochron.database.read.split.KeySampler;
import dev.isochron.database.read.split.NumberLine;
import dev.isochron.database.table.Column;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.Kind;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueRules;
import java.io.Serializable;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** The column of an incremental read, and the questions that a run asks about its values. */
public final class IncrementalColumn implements Serializable {
  final Column column;

  /** The primary key of the column's table; empty unless the read returns it. */
  final List<Column> key;

  private final String from;

  public IncrementalColumn(Column column, List<Column> key, String from) {
    this.column = column;
    this.key = new ArrayList<>(key);
    this.from = from;
  }

  public String name() {
    return column.name();
  }

  boolean isTheKey() {
    return Column.namesOf(key).equals(Collections.singletonList(name()));
  }

  ColumnMapping<?> mapping(TypeTable types) {
    return BoundValue.mappingOf(column, types);
  }

  /** Empty if every value is NULL. */
  Optional<BoundValue> greatest(Database database) throws SQLException {
    TypeTable types = database.dialect().types();
    ColumnMapping<?> mapping = mapping(types);
    String max = "MAX(" + quoted(database) + ")";
    return database
        .list(
            "SELECT " + mapping.selection(max).orElse(max) + " FROM " + from,
            row -> Optional.ofNullable(mapping.get(row, 1)))
        .get(0)
        .map(value -> new BoundValue(column, types, value));
  }

  /**
   * Compares it with a point on its {@link NumberLine}. The bound may be rounded down, never up.
   */
  Condition above(Database database, String operator, @Nullable BigDecimal point) {
    TypeTable types = database.dialect().types();
    ColumnMapping<?> mapping = mapping(types);
    // A point below the type's range could not be bound, and is below every row anyway.
    return Condition.comparing(
        quoted(database),
        operator,
        Optional.ofNullable(point)
            .flatMap(at -> NumberLine.keyAt(mapping.kind(), at))
            .filter(value -> isInRange(mapping, value))
            .map(
                value ->
                    new BoundValue(
                        column, types, database.dialect().reads().lowerBound(column, value)))
            .orElse(null));
  }

  /** With no bound, no row matches. */
  Condition upTo(Database database, @Nullable BoundValue upper) {
    return upper == null ? Condition.NEVER : Condition.comparing(quoted(database), "<=", upper);
  }

  Condition orNull(Database database, Condition values) {
    return column.isNullable() ? values.orNull(quoted(database)) : values;
  }

  long count(Database database, Condition rows) throws SQLException {
    return new KeySampler(quoted(database), column, from).count(database, rows).rows();
  }

  /** Its values in rising order, each followed by its row's key. */
  OrderedValues scan(Database database, Condition rows) throws SQLException {
    List<Column> columns = new ArrayList<>(Collections.singletonList(column));
    key.stream().filter(each -> !each.name().equals(name())).forEach(columns::add);
    return new OrderedValues(database, columns, from, rows);
  }

  private String quoted(Database database) {
    return database.identifiers().quote(name());
  }

  private static boolean isInRange(ColumnMapping<?> mapping, Object value) {
    try {
      mapping
          .textCheck()
          .apply(mapping.kind().formatObject(value), new ConversionContext(ValueRules.DEFAULT));
      return true;
    } catch (UnfitValueException e) {
      return e.isPrecisionLoss();
    }
  }

  /** Whether its values are dates or timestamps, rather than numbers. */
  public static boolean isMoment(Kind<?> kind) {
    return kind == Kind.DATE || kind.hasDayAndTime();
  }
}
