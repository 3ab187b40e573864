package dev.isochron.database.cursor;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.RowHasher;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.table.Column;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** Streams some columns as column values, for the engine's own checks of a table's rows. */
public final class RowCursor implements AutoCloseable {
  private static final int FETCH_SIZE = 500;

  private final Database database;
  private final ColumnMapping<?>[] mappings;
  private final int[] indexes;
  private final Object[] values;
  private final RowHasher digest = new RowHasher();
  private final PreparedStatement statement;
  private final ResultSet rows;

  /** Sets a statement's parameters or limits. */
  @FunctionalInterface
  public interface Preparation {
    void prepare(PreparedStatement statement) throws SQLException;
  }

  /** For columns of known types. The text is all that follows FROM. */
  public RowCursor(Database database, List<Column> columns, String from, Preparation preparation)
      throws SQLException {
    this.database = database;
    TypeTable types = database.dialect().types();
    mappings =
        columns.stream()
            .map(column -> types.map(column).orElseThrow(IllegalStateException::new))
            .toArray(ColumnMapping<?>[]::new);
    indexes = IntStream.range(0, mappings.length).toArray();
    values = new Object[mappings.length];
    List<String> selected = new ArrayList<>();
    for (int index : indexes) {
      String name = database.identifiers().quote(columns.get(index).name());
      selected.add(mappings[index].selection(name).orElse(name));
    }
    statement =
        database
            .connection()
            .prepareStatement("SELECT " + String.join(", ", selected) + " FROM " + from);
    preparation.prepare(statement);
    if (statement.getMaxRows() == 0) {
      statement.setFetchSize(database.dialect().session().fetchSize(FETCH_SIZE));
    }
    rows = statement.executeQuery();
  }

  public boolean next() throws SQLException {
    if (!database.session().next(rows)) {
      return false;
    }
    for (int index : indexes) {
      values[index] = mappings[index].get(rows, index + 1);
    }
    return true;
  }

  @Nullable
  public Object value(int index) {
    return values[index];
  }

  /** With null for NULL. */
  public List<String> texts() {
    return IntStream.of(indexes)
        .mapToObj(index -> mappings[index].text(values[index]))
        .collect(Collectors.toList());
  }

  public long digest() {
    return digest.of(indexes, mappings, values);
  }

  @Override
  public void close() throws SQLException {
    statement.close();
  }
}
