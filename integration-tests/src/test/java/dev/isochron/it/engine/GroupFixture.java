package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.definition.ForeignKey;
import dev.isochron.database.definition.NewTable;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.row.Row;
import dev.isochron.database.row.ValueRow;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.TaskLoad;
import dev.isochron.database.write.commit.TaskAttempt;
import dev.isochron.database.write.group.GroupPlan;
import dev.isochron.database.write.group.GroupPlanner;
import dev.isochron.database.write.group.LoadGroup;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.fault.FaultException;
import dev.isochron.it.servers.FlakyProxy;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import dev.isochron.values.DataType;
import dev.isochron.values.Field;
import dev.isochron.values.Kind;
import dev.isochron.values.ValueListener;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A schema of its own, and groups of loads into tables there whose columns are id, ref and v. */
final class GroupFixture implements AutoCloseable {
  static final String COLUMNS = "id INT NOT NULL, ref INT, v INT";
  private static final List<Field> FIELDS =
      Stream.of("id", "ref", "v")
          .map(name -> new Field(name, DataType.of(Kind.INTEGER, 64), true))
          .toList();

  final TestServer server;
  final String schema;
  final DatabasePool pool;

  GroupFixture(Product product) {
    server = product.server();
    schema = server.newSchema();
    pool =
        new DatabasePool(
            server.connectionSpec().through(server.driverClass()), getClass().getClassLoader());
  }

  /** Each row is its three values between bars, as {@link #rows} gives them. */
  static List<Row> parse(String... rows) {
    return Stream.of(rows)
        .<Row>map(
            row ->
                new ValueRow(
                    FIELDS,
                    Stream.of(row.split("\\|"))
                        .map(value -> value.equals("null") ? null : Long.valueOf(value))
                        .toArray()))
        .toList();
  }

  /** The message has these parts, in lower case, and no working name. */
  static void assertStops(Run run, String... parts) {
    assertThatThrownBy(run::commit)
        .isInstanceOf(FaultException.class)
        .message()
        .doesNotContainPattern("isochron_v1_\\w+_w")
        .satisfies(message -> assertThat(message.toLowerCase(Locale.ROOT)).contains(parts));
  }

  /** An @ stands for the schema. */
  void execute(String... statements) {
    Stream.of(statements).forEach(sql -> server.execute(sql.replace("@", schema + ".")));
  }

  void table(String name, String... rows) {
    execute("CREATE TABLE @" + name + " (" + COLUMNS + ", PRIMARY KEY (id))");
    Stream.of(rows)
        .forEach(
            row -> execute("INSERT INTO @" + name + " VALUES (" + row.replace('|', ',') + ")"));
  }

  void refer(String child, String parent, String actions) {
    execute(
        "ALTER TABLE @%1$s ADD CONSTRAINT %1$s_%2$s FOREIGN KEY (ref) REFERENCES @%2$s (id) %3$s"
            .formatted(child, parent, actions));
  }

  List<String> rows(String table) {
    return server.rows("SELECT id, ref, v FROM " + schema + "." + table + " ORDER BY id").stream()
        .map(row -> row.toLowerCase(Locale.ROOT))
        .toList();
  }

  /** The group's own too. */
  List<String> tables() {
    return server.rows(
        "SELECT LOWER(table_name) FROM information_schema.tables WHERE LOWER(table_schema) = '"
            + schema
            + "' ORDER BY 1");
  }

  LoadSpec into(String table) {
    return LoadSpec.into(null, schema + "." + table).input(FIELDS);
  }

  /** A run whose group and tasks borrow from this pool. */
  Run runOn(DatabasePool shared) {
    return new Run(shared);
  }

  Run run() {
    return new Run(pool);
  }

  Run runThrough(FlakyProxy proxy) {
    DatabasePool unshared = poolThrough(proxy);
    unshared.close();
    return runOn(unshared);
  }

  DatabasePool poolThrough(FlakyProxy proxy) {
    return new DatabasePool(
        proxy.plainConnectionSpec().through(server.driverClass()), getClass().getClassLoader());
  }

  @Override
  public void close() {
    pool.close();
  }

  /** One group, from its plan to its end. */
  final class Run implements AutoCloseable {
    private final DatabasePool groupPool;
    private final Database database = pool.open();
    private final GroupPlanner planner = new GroupPlanner(database);
    private final List<List<Row>> inputs = new ArrayList<>();
    private LoadGroup group;

    private Run(DatabasePool groupPool) {
      this.groupPool = groupPool;
    }

    Run existing(LoadSpec load, String... rows) {
      return existing(load, parse(rows));
    }

    Run existing(LoadSpec load, List<Row> rows) {
      planner.addExisting(load);
      inputs.add(rows);
      return this;
    }

    /**
     * After its rows it gets a primary key, a check that v is not negative, and a key to any
     * parent.
     */
    Run created(String name, String parent, String... rows) {
      return created(name, parent, into(name), rows);
    }

    Run created(String name, String parent, LoadSpec load, String... rows) {
      NewTable table = new NewTable(exact(name), planner.workingName(exact(name)));
      String alter =
          "ALTER TABLE " + quoted(table.workingName()) + " ADD CONSTRAINT " + table.name().table();
      table.creation().add("CREATE TABLE " + quoted(table.workingName()) + " (" + COLUMNS + ")");
      table.completion().add(alter + "_pk PRIMARY KEY (id)");
      table.completion().add(alter + "_v CHECK (v >= 0)");
      table.key().add(folded("id"));
      table.checkConditions().add("v >= 0");
      if (parent != null) {
        TableName referenced = exact(parent);
        boolean exists = database.findTable(null, schema + "." + parent, "").isPresent();
        table
            .foreignKeys()
            .add(
                alter
                    + "_fk FOREIGN KEY (ref) REFERENCES "
                    + quoted(exists ? referenced : planner.workingName(referenced))
                    + " (id) ON DELETE CASCADE");
        table
            .foreignKeyDefinitions()
            .add(
                new ForeignKey(
                    name + "_fk",
                    table.name(),
                    List.of(folded("ref")),
                    referenced,
                    List.of(folded("id"))));
      }
      planner.addNew(table, load);
      inputs.add(parse(rows));
      return this;
    }

    /** A new table with only the given SQL, in which %s stands for its working name. */
    Run defined(
        String name, LoadSpec load, String creation, Consumer<NewTable> more, String... rows) {
      NewTable table = new NewTable(exact(name), planner.workingName(exact(name)));
      table.creation().add(creation.formatted(quoted(table.workingName())));
      more.accept(table);
      planner.addNew(table, load);
      inputs.add(parse(rows));
      return this;
    }

    /** The plan goes through serialization, as a stage's does. */
    LoadGroup group() {
      if (group == null) {
        try (database) {
          group = new LoadGroup(groupPool, reread(planner.plan()));
        }
      }
      return group;
    }

    TaskLoad task(int table, int task, int attempt) {
      return new TaskLoad(
          groupPool, group().open(table), new TaskAttempt(task, attempt), ValueListener.NONE);
    }

    /** All that comes before the commit. */
    LoadGroup loaded() {
      group().begin();
      for (int table = 0; table < inputs.size(); table++) {
        try (TaskLoad task = task(table, 0, 0)) {
          inputs.get(table).forEach(task::write);
          task.commit();
        }
        group.complete(table);
      }
      return group;
    }

    void commit() {
      try (Run run = this) {
        run.loaded().commit();
      }
    }

    @Override
    public void close() {
      database.close();
      if (group != null) {
        group.close();
      }
    }

    private TableName exact(String table) {
      List<String> parts =
          database.identifiers().asCreated(table.contains(".") ? table : schema + "." + table);
      return new TableName(parts);
    }

    private String folded(String name) {
      return database.identifiers().asCreated(name).get(0);
    }

    private String quoted(TableName name) {
      return database.identifiers().quote(name);
    }
  }

  private static GroupPlan reread(GroupPlan plan) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(plan);
      out.flush();
      return (GroupPlan)
          new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
