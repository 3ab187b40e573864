package dev.isochron.database.read;

import dev.isochron.database.cursor.FetchWindow;
import dev.isochron.database.cursor.ReadingOrder;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.RowSize;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.read.query.HiddenData;
import dev.isochron.database.read.query.ResultColumn;
import dev.isochron.database.read.query.SelectExpressions;
import dev.isochron.database.sql.Padding;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** Streams a whole table as column values, before any field could drop a digit of them. */
public final class TableScan implements AutoCloseable {
  private static final int MOST_ROWS_PER_FETCH = 1000;

  /**
   * Without padding, the window learns of wide rows only from a fetch, and a whole fetch of them
   * may come at once.
   */
  private static final int MOST_UNBOUNDED_ROWS_PER_FETCH = 100;

  private final Database database;
  private final Table table;
  private final PreparedStatement statement;
  private final ResultSet rows;
  private final List<ColumnMapping<?>> mappings;
  private final int[] readingOrder;
  private final FetchWindow window;
  private boolean finished;

  private TableScan(Database database, Table table, List<Column> columns) throws SQLException {
    this.database = database;
    this.table = table;

    List<String> expressions = new ArrayList<>();
    for (Column column : columns) {
      expressions.add(
          SelectExpressions.named(database.identifiers().quote(column.name()), mappingOf(column)));
    }
    String query = select(database, table, expressions);
    Optional<Padding> padding =
        FetchWindow.paddingOf(database, query, columns, MOST_ROWS_PER_FETCH);
    boolean isUnbounded = FetchWindow.isUnbounded(columns, database.dialect().types());
    window =
        padding.isPresent()
            ? FetchWindow.padded(MOST_ROWS_PER_FETCH, columns.size())
            : new FetchWindow(isUnbounded ? MOST_UNBOUNDED_ROWS_PER_FETCH : MOST_ROWS_PER_FETCH);
    statement =
        database.connection().prepareStatement(padding.map(sql -> sql.around(query)).orElse(query));
    statement.setFetchSize(database.dialect().session().fetchSize(window.rows()));
    rows = statement.executeQuery();
    mappings = mappingsOf(rows.getMetaData(), columns);
    readingOrder = ReadingOrder.of(mappings.toArray(new ColumnMapping<?>[0]));
  }

  /** The named columns as a result would have them; all of them if no name is given. */
  public static List<Column> describe(Database database, Table table, List<String> names) {
    database.beginReading();
    List<String> quoted =
        names.stream().map(database.identifiers()::quote).collect(Collectors.toList());
    try {
      return ResultColumn.describe(database, select(database, table, quoted)).stream()
          .map(described -> described.column())
          .collect(Collectors.toList());
    } catch (SQLException e) {
      throw failure(database, table, e);
    }
  }

  /** Fails if row security or masking hides some of the named columns' data from this account. */
  public static void requireNoHiddenData(Database database, Table table, List<String> names) {
    List<String> quoted =
        names.stream().map(database.identifiers()::quote).collect(Collectors.toList());
    HiddenData.requireNone(database, select(database, table, quoted), table);
  }

  /** Runs the query, for columns from {@link #describe} whose types the dialect knows. */
  public static TableScan open(Database database, Table table, List<Column> columns) {
    boolean opened = false;
    try {
      database.beginReading();
      TableScan scan = new TableScan(database, table, columns);
      opened = true;
      return scan;
    } catch (SQLException e) {
      throw failure(database, table, e);
    } finally {
      if (!opened) {
        database.session().abort();
      }
    }
  }

  private static String select(Database database, Table table, List<String> expressions) {
    // In some databases, a column named as its table would otherwise stand for the whole row.
    return "SELECT "
        + (expressions.isEmpty() ? "*" : String.join(", ", expressions))
        + " FROM "
        + database.rowsOf(table)
        + " isochron_table";
  }

  private List<ColumnMapping<?>> mappingsOf(ResultSetMetaData result, List<Column> described)
      throws SQLException {
    TypeTable types = database.dialect().types();
    List<ColumnMapping<?>> found = new ArrayList<>();
    for (Column planned : described) {
      Column actual = SelectExpressions.columnOf(planned, result, found.size() + 1, types);
      ColumnMapping<?> mapping = mappingOf(actual);
      if (!mapping.kind().equals(mappingOf(planned).kind())) {
        throw unreadable(
            actual,
            "was described as " + planned.declaration() + ", and came as " + actual.declaration());
      }
      found.add(mapping);
    }
    return found;
  }

  private ColumnMapping<?> mappingOf(Column column) {
    return database
        .dialect()
        .types()
        .map(column)
        .orElseThrow(() -> unreadable(column, "has the unknown type " + column.declaration()));
  }

  private FaultException unreadable(Column column, String why) {
    return new FaultException(
        Fault.of(
            String.format("Table '%s', column '%s' %s.", table.name(), column.name(), why),
            "Cast it in a view, or leave it out."));
  }

  /** The values of {@link ColumnMapping#get}, in the columns' order. Null after the last row. */
  @Nullable
  public Object[] next() {
    try {
      if (finished) {
        return null;
      }
      if (!window.next(database.session(), rows)) {
        database.dialect().reads().afterLastRow(statement);
        statement.close();
        finished = true;
        return null;
      }
      Object[] values = new Object[mappings.size()];
      for (int index : readingOrder) {
        values[index] = mappings.get(index).get(rows, index + 1);
      }
      window.follow(rows, RowSize.of(values), database.dialect().session());
      return values;
    } catch (SQLException e) {
      throw failure(database, table, e);
    }
  }

  private static FaultException failure(Database database, Table table, SQLException cause) {
    return database.failure(
        "Could not read table '" + table.name() + "'",
        cause,
        "Check that the user may read it, and the server's log.");
  }

  /** The database stays open, unless rows are left: only cutting the connection skips those. */
  @Override
  public void close() {
    if (!finished) {
      database.session().abort();
    }
  }
}
