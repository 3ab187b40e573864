package dev.isochron.postgresql;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.dialect.Partitioner;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.PartitionExpression;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/**
 * A table's partitions as one load knows them. It adds them on a second connection, where each is
 * committed at once, and by ATTACH, which waits for no reader or writer.
 */
final class PostgresPartitionTree {
  private static final String OVERLAP = "42P17";

  /** Another run may be replacing the table's rows. */
  private static final int SECONDS_TO_WAIT = 300;

  private static final String CHILDREN =
      "SELECT nspname, relname, relkind = 'p', pg_catalog.pg_get_expr(relpartbound, c.oid) = 'DEFAULT' FROM pg_catalog.pg_inherits"
          + " JOIN pg_catalog.pg_class c ON c.oid = inhrelid JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace WHERE inhparent = pg_catalog.to_regclass(?)";

  private final Database reader;
  private final TableName root;
  private final TableName finalName;
  private final List<PartitionExpression> levels;
  private final DatabasePool pool;
  private final Map<TableName, Children> known = new HashMap<>();
  @Nullable private Database writer;
  private int added;

  PostgresPartitionTree(
      Database reader,
      TableName root,
      TableName finalName,
      List<PartitionExpression> levels,
      DatabasePool pool) {
    this.reader = reader;
    this.root = root;
    this.finalName = finalName;
    this.levels = levels;
    this.pool = pool;
  }

  /** Adds those that the parent lacks. */
  void add(TableName parent, int level, Set<PostgresSlice> slices) throws SQLException {
    Children children = known.get(parent);
    if (children == null) {
      children = read(reader, parent);
    }
    List<PostgresSlice> missing =
        slices.stream().filter(children::lack).collect(Collectors.toList());
    if (added + missing.size() > Partitioner.MOST_NEW_PARTITIONS) {
      throw tooMany();
    }
    for (PostgresSlice slice : missing) {
      if (writer == null) {
        writer = pool.open();
      }
      try {
        attach(writer, parent, level, slice);
      } catch (SQLException e) {
        if (!OVERLAP.equals(e.getSQLState())) {
          throw writer.failure(
              "Could not add a partition to table '" + parent + "'",
              e,
              "Check that the user owns the table, or add its partitions beforehand.");
        }
        // The user has a partition there, under another name.
        writer.session().rollback();
      }
    }
  }

  private void attach(Database database, TableName parent, int level, PostgresSlice slice)
      throws SQLException {
    PostgresDdl.lock(database, root, SECONDS_TO_WAIT);
    Children children = read(database, parent);
    if (children.lack(slice)) {
      Identifiers names = database.identifiers();
      TableName child = freeName(database, parent.equals(root) ? finalName : parent, slice);
      database.execute(
          "CREATE TABLE "
              + names.quote(child)
              + " (LIKE "
              + names.quote(parent)
              + " INCLUDING DEFAULTS INCLUDING CONSTRAINTS INCLUDING GENERATED INCLUDING STORAGE)"
              + PostgresPartitions.clause(levels, level + 1, names)
              + tablespace(database));
      database.execute(
          "ALTER TABLE "
              + names.quote(parent)
              + " ATTACH PARTITION "
              + names.quote(child)
              + " "
              + slice.bound());
      children.isDivided.put(child, level + 1 < levels.size());
      added++;
    }
    database.session().commit();
  }

  /** A table that was renamed leaves its partitions their names. */
  private static TableName freeName(Database database, TableName parent, PostgresSlice slice)
      throws SQLException {
    TableName name = slice.nameUnder(parent, "");
    for (int number = 2;
        PostgresPartitions.about(
                database,
                name,
                "SELECT pg_catalog.to_regclass(?) IS NOT NULL",
                row -> row.getBoolean(1))
            .get(0);
        number++) {
      name = slice.nameUnder(parent, "_" + number);
    }
    return name;
  }

  private String tablespace(Database database) throws SQLException {
    return String.join(
        "",
        PostgresPartitions.about(
            database,
            root,
            "SELECT spcname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_tablespace t ON t.oid = reltablespace WHERE c.oid = pg_catalog.to_regclass(?)",
            row -> " TABLESPACE " + database.identifiers().quote(row.getString(1))));
  }

  /** After {@link #add}: the slice's partition, if it has partitions in turn. */
  Optional<TableName> dividedChild(TableName parent, PostgresSlice slice) {
    return Objects.requireNonNull(known.get(parent)).isDivided.entrySet().stream()
        .filter(child -> child.getValue() && slice.isNamed(child.getKey()))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  FaultException tooMany() {
    return new FaultException(
        "The rows need more than "
            + Partitioner.MOST_NEW_PARTITIONS
            + " new partitions in table '"
            + root
            + "'.",
        "Load them in parts, or use a table with longer periods or with buckets.",
        PropertyNames.PARTITION_BY);
  }

  /** Closes the second connection, until it is needed again. */
  void disconnect() {
    if (writer != null) {
      writer.close();
      writer = null;
    }
  }

  private Children read(Database database, TableName parent) throws SQLException {
    Children children = new Children();
    PostgresPartitions.about(
        database,
        parent,
        CHILDREN,
        row -> {
          children.haveDefault |= row.getBoolean(4);
          return children.isDivided.put(
              TableName.of(row.getString(1), row.getString(2)), row.getBoolean(3));
        });
    known.put(parent, children);
    return children;
  }

  private static final class Children {
    final Map<TableName, Boolean> isDivided = new HashMap<>();

    /** It takes any row, and attaching beside it would lock it against the load's own tasks. */
    boolean haveDefault;

    boolean lack(PostgresSlice slice) {
      return !haveDefault && isDivided.keySet().stream().noneMatch(slice::isNamed);
    }
  }
}
