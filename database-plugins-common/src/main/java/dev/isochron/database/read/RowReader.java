package dev.isochron.database.read;

import dev.isochron.database.cursor.FetchWindow;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.read.incremental.OverlapDigests;
import dev.isochron.database.sql.Padding;
import dev.isochron.database.stage.record.RecordMaker;
import dev.isochron.fault.FaultException;
import dev.isochron.support.source.SourceRecord;
import dev.isochron.values.ValueListener;
import io.cdap.cdap.api.data.format.StructuredRecord;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import javax.annotation.Nullable;

/** Streams the rows of one split. */
public final class RowReader implements AutoCloseable {
  private static final int ROWS_AHEAD = 2000;
  private static final long BYTES_AHEAD = 1 << 20;

  private final Database database;
  private final PreparedStatement statement;
  private final ResultSet rows;
  private final RecordMaker decoder;
  private final FetchWindow window;
  private final Queue<SourceRecord> decoded = new ArrayDeque<>();
  private boolean finished;

  private RowReader(
      Database database,
      PreparedStatement statement,
      ResultSet rows,
      RecordMaker decoder,
      FetchWindow window) {
    this.database = database;
    this.statement = statement;
    this.rows = rows;
    this.decoder = decoder;
    this.window = window;
  }

  /** Runs the query. The reader owns the database from here on, even if this fails. */
  public static RowReader open(
      Database database, ReadPlan plan, Split split, ValueListener listener) {
    return open(database, plan, split, listener, 0);
  }

  /** The first records of a read that has no error output. This too closes the database. */
  public static List<StructuredRecord> sample(
      Database database, ReadPlan plan, int limit, ValueListener listener) {
    List<StructuredRecord> records = new ArrayList<>();
    try (RowReader reader = open(database, plan, Split.WHOLE, listener, limit)) {
      for (SourceRecord row = reader.next();
          row != null && records.size() < limit;
          row = reader.next()) {
        records.add(row.record());
      }
    }
    return records;
  }

  private static RowReader open(
      Database database, ReadPlan plan, Split split, ValueListener listener, int maxRows) {
    boolean opened = false;
    try {
      database.beginReading();
      TypeTable types = database.dialect().types();
      int mostRows =
          plan.fetchSize != null
              ? plan.fetchSize
              : FetchWindow.mostRowsOf(plan.layout.columns, types);

      if (split.snapshot != null) {
        Snapshot.join(database, plan, split.snapshot);
      } else if (plan.consistency == ReadSpec.Consistency.ALWAYS) {
        database.dialect().reads().steady(database.connection());
      }
      if (!plan.allowsHiddenData) {
        database.dialect().reads().forbidHiddenData(database.connection());
      }
      // A limit would count the fillers.
      int paddedRows = Math.min(mostRows, FetchWindow.MOST_UNBOUNDED_ROWS);
      Optional<Padding> padding =
          maxRows > 0
              ? Optional.empty()
              : FetchWindow.paddingOf(
                  database, plan.query.whole(), plan.layout.columns, paddedRows);
      FetchWindow window =
          padding.isPresent()
              ? FetchWindow.padded(paddedRows, plan.layout.columns.size())
              // Some drivers refuse a fetch that is larger than the statement's limit.
              : new FetchWindow(maxRows > 0 ? Math.min(mostRows, maxRows) : mostRows);
      PreparedStatement statement =
          padding.map(plan.query::padded).orElse(plan.query).prepare(database, split);
      statement.setFetchSize(database.dialect().session().fetchSize(window.rows()));

      if (maxRows > 0) {
        statement.setMaxRows(maxRows);
      }
      database.dialect().reads().beforeStreaming(statement);
      ResultSet rows = statement.executeQuery();
      RecordMaker decoder = new RecordMaker(plan, split, rows.getMetaData(), types, listener);
      opened = true;
      return new RowReader(database, statement, rows, decoder, window);
    } catch (SQLException e) {
      throw failure(database, e);
    } finally {
      if (!opened) {
        database.session().abort();
        database.close();
      }
    }
  }

  /** After the last row of an incremental read: those that the next run will meet again. */
  public OverlapDigests overlap() {
    return decoder.overlap();
  }

  /** Null after the last row. */
  @Nullable
  public SourceRecord next() {
    if (decoded.isEmpty() && !finished) {
      try {
        decodeAhead();
      } catch (SQLException e) {
        throw failure(database, e);
      }
    }
    return decoded.poll();
  }

  /**
   * CDAP counts each record in a structure that its tasks share. In bursts, they meet there less.
   */
  private void decodeAhead() throws SQLException {
    long bytes = 0;
    while (decoded.size() < ROWS_AHEAD && bytes < BYTES_AHEAD) {
      if (!window.next(database.session(), rows)) {
        finished = true;
        database.dialect().reads().afterLastRow(statement);
        // A query may call functions that write.
        database.session().commit();
        return;
      }
      long size = decoder.decode(rows, decoded);
      bytes += decoded.isEmpty() ? 0 : size;
      window.follow(rows, size, database.dialect().session());
    }
  }

  private static FaultException failure(Database database, SQLException cause) {
    return database.failure(
        "Reading from the database failed", cause, "Check the query and the server's log.");
  }

  @Override
  public void close() {
    if (!finished) {
      database.session().abort();
    }
    database.close();
  }
}
