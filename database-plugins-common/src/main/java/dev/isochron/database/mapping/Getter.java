package dev.isochron.database.mapping;

import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.Conversions;
import dev.isochron.values.Kind;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueRules;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Function;
import javax.annotation.Nullable;

/** Takes a column's value from the current row. */
@FunctionalInterface
public interface Getter<T> {
  /**
   * Null for NULL.
   *
   * @throws UnfitValueException if {@code T} has no such value; it is then read as a {@link
   *     NativeValue}
   */
  @Nullable
  T get(ResultSet row, int position) throws SQLException, UnfitValueException;

  /** For the primitive getters, which give zero for NULL. */
  static <T> Getter<T> primitive(Getter<T> getter) {
    return (row, position) -> {
      T value = getter.get(row, position);
      return row.wasNull() ? null : value;
    };
  }

  /** Parses the server's own text, which no driver's calendar has touched. */
  static <T> Getter<T> parsing(Kind<T> kind) {
    Conversion<String, T> parse = Conversions.required(Kind.TEXT, kind);
    // The text is already of this kind, so the rules never come into it.
    ConversionContext context = new ConversionContext(ValueRules.DEFAULT);
    return (row, position) -> {
      String text = row.getString(position);
      return text == null ? null : parse.apply(text, context);
    };
  }

  static <T> Getter<T> object(Class<T> type) {
    return (row, position) -> row.getObject(position, type);
  }

  /** Converts the values that are not NULL. */
  default <V> Getter<V> then(Function<T, V> conversion) {
    return (row, position) -> {
      T value = get(row, position);
      return value == null ? null : conversion.apply(value);
    };
  }
}
