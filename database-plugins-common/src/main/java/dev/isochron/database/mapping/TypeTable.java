package dev.isochron.database.mapping;

import dev.isochron.database.table.Column;
import java.util.Optional;

/** A database's column types. */
@FunctionalInterface
public interface TypeTable {
  /** Empty for a type that the table does not know. */
  Optional<ColumnMapping<?>> map(Column column);
}
