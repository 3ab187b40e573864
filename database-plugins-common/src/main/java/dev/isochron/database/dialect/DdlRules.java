package dev.isochron.database.dialect;

import dev.isochron.database.ddl.ColumnChange;
import dev.isochron.database.ddl.ColumnTypes;
import dev.isochron.database.ddl.TableProperties;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.ColumnSpec;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.database.table.TableSpec;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * How one open database creates, changes and drops tables. The defaults are standard SQL. Only
 * {@link #lock} and the {@link Partitioner} run anything but queries.
 */
public abstract class DdlRules {
  /** Less than the time that CDAP gives a sink to prepare. */
  public static final int SECONDS_TO_WAIT_FOR_A_LOCK = 20;

  protected final Database database;
  protected final Identifiers names;

  protected DdlRules(Database database) {
    this.database = database;
    this.names = database.identifiers();
  }

  public abstract ColumnTypes types() throws SQLException;

  /**
   * For a column of another database with these rules: its own type, if that is safe to repeat
   * here.
   */
  public Optional<String> sameType(Column model) throws SQLException {
    return Optional.empty();
  }

  /** Why the database would shorten or misread a name. It completes "The name ...". */
  public Optional<String> objectionTo(String name) {
    return Optional.empty();
  }

  public List<String> create(TableSpec table) throws SQLException {
    refuseOptions(table);
    return Collections.singletonList(createWith(table, table.columns(), primaryKey(table, "")));
  }

  /**
   * A statement of {@link #create}, made harmless where the table exists, if the database has words
   * for that.
   */
  public String ifMissing(String statement) {
    return statement.replaceFirst("^CREATE TABLE ", "CREATE TABLE IF NOT EXISTS ");
  }

  public String addColumn(Table table, ColumnSpec column) throws SQLException {
    return alter(table) + "ADD COLUMN " + definition(column, false);
  }

  /** Empty where the database cannot. */
  public Optional<String> renameColumn(Table table, Column column, String name) {
    return Optional.of(
        alter(table) + "RENAME COLUMN " + names.quote(column.name()) + " TO " + names.quote(name));
  }

  /**
   * Empty where the database cannot make this change and keep the column's values and other
   * settings.
   */
  public List<String> changeColumn(Table table, ColumnChange change) throws SQLException {
    String start = alter(table) + "ALTER COLUMN " + names.quote(change.column().name());
    List<String> statements = new ArrayList<>();
    if (change.type().isPresent()) {
      statements.add(start + " SET DATA TYPE " + types().spell(change.type().get(), false));
    }
    if (change.changesNullability()) {
      statements.add(start + (change.isNullable() ? " DROP NOT NULL" : " SET NOT NULL"));
    }
    return statements;
  }

  public String dropColumn(Table table, Column column) {
    return alter(table) + "DROP COLUMN " + names.quote(column.name());
  }

  /** Statements that add or change columns, as few as will do, since each may rewrite the table. */
  public List<String> together(Table table, List<String> statements) {
    return statements;
  }

  /** False where unique and foreign keys are only hints, or need SQL of the database's own. */
  public boolean enforcesKeys() {
    return true;
  }

  public boolean altersInATransaction() {
    return true;
  }

  /**
   * Waits for other runs that change this table. The lock ends with the transaction, or with {@link
   * #unlock}.
   */
  public void lock(TableName table) throws SQLException {}

  public void unlock(TableName table) throws SQLException {}

  /**
   * Empty where loads have no partitions to add. Elsewhere, a key must hold the partitions'
   * columns.
   */
  public Optional<PartitionRules> partitions() {
    return Optional.empty();
  }

  protected final String alter(Table table) {
    return "ALTER TABLE " + names.quote(table.name()) + " ";
  }

  /** For {@link #together}, where commas may join the actions. */
  protected final List<String> joined(Table table, List<String> statements) {
    String start = alter(table);
    return statements.isEmpty()
        ? statements
        : Collections.singletonList(
            statements.stream()
                .map(each -> each.substring(start.length()))
                .collect(Collectors.joining(", ", start, "")));
  }

  /** What follows the type of a column that takes NULL. */
  protected String nullable() {
    return "";
  }

  protected final String definition(ColumnSpec column, boolean isIndexed) throws SQLException {
    return names.quote(column.name())
        + " "
        + column.declaration().orElse(types().spell(column.type(), isIndexed))
        + (column.isNullable() ? nullable() : " NOT NULL");
  }

  /** With a comma first; empty if there is no key. */
  protected final String primaryKey(TableSpec table, String options) {
    return table.key().isEmpty()
        ? ""
        : ", PRIMARY KEY (" + names.list("", table.key()) + ")" + options;
  }

  /** The statement up to the bracket that follows the columns and these constraints. */
  protected final String createWith(TableSpec table, List<ColumnSpec> columns, String constraints)
      throws SQLException {
    List<String> definitions = new ArrayList<>();
    for (ColumnSpec column : columns) {
      definitions.add(definition(column, table.isIndexed(column.name())));
    }
    return "CREATE TABLE "
        + names.quote(table.name())
        + " ("
        + String.join(", ", definitions)
        + constraints
        + ")";
  }

  /** Fails on partitioning, a sort order or a table property, where Isochron can set none. */
  protected static void refuseOptions(TableSpec table) {
    List<Fault> faults = new ArrayList<>();
    if (!table.partitioning().isEmpty()) {
      faults.add(
          Fault.of(
              "Isochron cannot partition tables on this database.",
              "Do without partitions, or create the table yourself.",
              PropertyNames.PARTITION_BY));
    }
    if (!table.sortOrder().isEmpty()) {
      faults.add(
          Fault.of(
              "Isochron cannot give tables a sort order on this database.",
              "Do without one, or create the table yourself.",
              PropertyNames.SORT_BY));
    }
    FaultException.throwIfAny(faults);
    new TableProperties().check(table);
  }

  /** For PostgreSQL and Redshift, which silently truncate a long name. */
  protected static Optional<String> objectionToMoreBytesThan(int most, String name) {
    return name.getBytes(StandardCharsets.UTF_8).length > most
        ? Optional.of("has more than the " + most + " bytes that the database keeps")
        : Optional.empty();
  }
}
