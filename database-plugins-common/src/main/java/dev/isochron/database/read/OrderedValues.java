package dev.isochron.database.read;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.DigestSet;
import dev.isochron.database.mapping.RowDigest;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.table.Column;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.annotation.Nullable;

/**
 * Streams rows in the order of their first column, as a place on its {@link KeyLine} and a digest.
 */
final class OrderedValues {
  private static final int FETCH_SIZE = 1000;

  private final Database database;
  private final ColumnMapping<?>[] mappings;
  private final int[] all;
  private final Object[] values;
  private final RowDigest digest = new RowDigest();
  private final ResultSet rows;
  @Nullable private BigDecimal point;

  /** The result closes with its database. */
  OrderedValues(Database database, List<Column> columns, String from, Condition condition)
      throws SQLException {
    this.database = database;
    TypeTable types = database.dialect().types();
    mappings =
        columns.stream()
            .map(column -> Bound.mappingOf(column, types))
            .toArray(ColumnMapping<?>[]::new);
    all = IntStream.range(0, mappings.length).toArray();
    values = new Object[mappings.length];
    List<String> selected = new ArrayList<>();
    for (int index : all) {
      String name = database.identifiers().quote(columns.get(index).name());
      selected.add(mappings[index].selection(name).orElse(name));
    }
    PreparedStatement statement =
        database
            .connection()
            .prepareStatement(
                String.format(
                    "SELECT %s FROM %s WHERE %s ORDER BY %s",
                    String.join(", ", selected),
                    from,
                    condition.sql,
                    database.identifiers().quote(columns.get(0).name())));
    statement.setFetchSize(database.dialect().session().fetchSize(FETCH_SIZE));
    condition.bind(statement, 1, types);
    rows = statement.executeQuery();
    advance();
  }

  /** Of the current row. Null after the last. */
  @Nullable
  BigDecimal point() {
    return point;
  }

  long digest() {
    return digest.of(all, mappings, values);
  }

  /** Passes over values that are on no line, such as a zero date. */
  void advance() throws SQLException {
    point = null;
    while (point == null && database.session().next(rows)) {
      for (int index : all) {
        values[index] = mappings[index].get(rows, index + 1);
      }
      point = KeyLine.pointOf(mappings[0].kind(), values[0]).orElse(null);
    }
  }

  /** Moves past the point, and gives the rows that are at it. */
  DigestSet takeAt(BigDecimal wanted) throws SQLException {
    LongStream.Builder found = LongStream.builder();
    for (BigDecimal at = point; at != null && at.compareTo(wanted) <= 0; at = point) {
      if (at.compareTo(wanted) == 0) {
        found.add(digest());
      }
      advance();
    }
    return new DigestSet(found.build().toArray());
  }
}
