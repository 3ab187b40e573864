package dev.isochron.database.mapping;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.function.Function;

/** Sets a statement's parameter to a value that is not NULL. */
@FunctionalInterface
public interface Binder<T> {
  void bind(PreparedStatement statement, int position, T value) throws SQLException;

  /** Binds the value's text with this binder. */
  default <V> Binder<V> of(Function<V, T> spelling) {
    return (statement, position, value) -> bind(statement, position, spelling.apply(value));
  }
}
