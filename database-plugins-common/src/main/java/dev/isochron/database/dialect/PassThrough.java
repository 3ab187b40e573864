package dev.isochron.database.dialect;

import dev.isochron.database.table.Column;
import dev.isochron.database.table.TableName;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Moves rows between two servers of one kind in the server's own format, with no value decoded. */
public interface PassThrough {
  /** Whether the first column's bytes mean the same value in the second. */
  boolean carries(Column from, Column to);

  /**
   * Appends a query's rows to a table, inside both connections' transactions, and gives their
   * number. The consumer hears of rows as they pass. After a failure, neither connection can be
   * used.
   */
  long copy(
      Database from,
      String query,
      Database to,
      TableName table,
      List<String> columns,
      LongConsumer progress)
      throws SQLException;

  /** Gives each row of a query as its bytes, which do not depend on its place among the others. */
  void read(Database from, String query, Consumer<ByteBuffer> rows) throws SQLException;
}
