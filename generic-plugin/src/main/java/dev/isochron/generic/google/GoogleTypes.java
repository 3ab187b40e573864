package dev.isochron.generic.google;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.table.Column;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Optional;
import javax.annotation.Nullable;

/** A type table that goes by GoogleSQL's type names. */
abstract class GoogleTypes implements TypeTable {
  @Nullable
  abstract ColumnMapping<?> byName(Column column);

  @Override
  public final Optional<ColumnMapping<?>> map(Column column) {
    return Optional.ofNullable(byName(column));
  }

  /** A driver knows a result's types by name only; what it says of their sizes is a guess. */
  @Override
  public final Column columnOf(ResultSetMetaData result, int position) throws SQLException {
    Column reported = Column.of(result, position);
    // A driver may give an array its elements' type name.
    return Column.named(
            reported.name(),
            reported.jdbcType() == Types.ARRAY ? "ARRAY" : result.getColumnTypeName(position))
        .build();
  }
}
