package dev.isochron.database;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.read.ResultRow;
import dev.isochron.database.read.RowReader;
import dev.isochron.database.read.Split;
import dev.isochron.database.read.SplitEnumerator;
import dev.isochron.database.read.incremental.OverlapDigests;
import dev.isochron.database.read.incremental.Watermark;
import dev.isochron.database.row.Row;
import dev.isochron.database.row.ValueRow;
import dev.isochron.database.write.Load;
import dev.isochron.database.write.TaskLoad;
import dev.isochron.database.write.commit.TaskAttempt;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.publish.RowCounts;
import dev.isochron.values.DataType;
import dev.isochron.values.Field;
import dev.isochron.values.Kind;
import dev.isochron.values.ValueListener;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An empty in-memory database for one test, with the engine's reads and loads in a line each. */
public final class H2Database implements AutoCloseable {
  /** The fields of {@link #pair}. */
  public static final List<Field> PAIR =
      List.of(
          new Field("id", DataType.of(Kind.INTEGER, 32), true),
          new Field("v", DataType.of(Kind.TEXT), true));

  private final Connection console;
  private final DatabasePool pool;
  private Watermark watermark;

  public H2Database() {
    String url = "jdbc:h2:mem:" + UUID.randomUUID();
    try {
      console = DriverManager.getConnection(url);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    pool =
        new DatabasePool(
            ConnectionSpec.to(url).through("org.h2.Driver"), getClass().getClassLoader());
  }

  public static Row pair(long id, String v) {
    return new ValueRow(PAIR, new Object[] {id, v});
  }

  /** Ids from the first number up to the second, which is left out, each with the text "v". */
  public static List<Row> pairs(int from, int to) {
    return IntStream.range(from, to).mapToObj(id -> pair(id, "v")).toList();
  }

  /** Runs plain SQL and commits, with none of the engine. */
  public void execute(String sql) {
    try (Statement statement = console.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The rows of a query as H2 prints them, with | between the columns. */
  public List<String> query(String sql) {
    List<String> rows = new ArrayList<>();
    try (Statement statement = console.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return rows;
  }

  /** Staging tables too. */
  public List<String> tables() {
    return query(
        "SELECT table_name FROM information_schema.tables WHERE table_schema = 'PUBLIC' ORDER BY 1");
  }

  public Database open() {
    return pool.open();
  }

  /** The rows of each split. An incremental read goes on from where the last one ended. */
  public List<List<ResultRow>> readSplits(ReadSpec spec) {
    try (Database database = open()) {
      ReadPlan plan = spec.plan(database);
      if (watermark != null) {
        plan = plan.after(watermark, database.dialect().types());
      }
      try (SplitEnumerator enumerator = new SplitEnumerator(plan, pool)) {
        List<List<ResultRow>> splits = new ArrayList<>();
        List<OverlapDigests> overlaps = new ArrayList<>();
        for (Split split : enumerator.splits(database)) {
          try (Database own = open();
              RowReader reader = RowReader.open(own, plan, split)) {
            splits.add(Stream.generate(reader::next).takeWhile(Objects::nonNull).toList());
            overlaps.add(reader.overlap());
          }
        }
        watermark = enumerator.nextWatermark().map(next -> next.remembering(overlaps)).orElse(null);
        return splits;
      }
    }
  }

  public List<ResultRow> read(ReadSpec spec) {
    return readSplits(spec).stream().flatMap(List::stream).toList();
  }

  public String watermark() {
    return watermark.value().orElseThrow();
  }

  public WritePlan prepare(LoadSpec spec) {
    try (Database database = open()) {
      return spec.prepare(database, "run-1", "sink");
    }
  }

  public Load begin(WritePlan plan) {
    Load load = new Load(pool, plan);
    load.begin();
    return load;
  }

  public TaskLoad openTask(WritePlan plan, int task, int attempt) {
    return new TaskLoad(pool, plan, new TaskAttempt(task, attempt), ValueListener.NONE);
  }

  /** One attempt, from its first row to its commit. */
  public RowCounts runTask(WritePlan plan, int task, int attempt, List<? extends Row> rows) {
    try (TaskLoad load = openTask(plan, task, attempt)) {
      rows.forEach(load::write);
      return load.commit();
    }
  }

  /** A whole load, with one task for each list. */
  @SafeVarargs
  public final void load(LoadSpec spec, List<? extends Row>... tasks) {
    WritePlan plan = prepare(spec);
    try (Load load = begin(plan)) {
      for (int task = 0; task < tasks.length; task++) {
        runTask(plan, task, 0, tasks[task]);
      }
      load.commit();
    }
  }

  @Override
  public void close() throws SQLException {
    pool.close();
    console.close();
  }
}
