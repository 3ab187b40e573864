package dev.isochron.database.table;

import dev.isochron.values.Copyable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** A table or view as its database's catalog describes it. */
public final class Table extends Copyable<Table> implements Serializable {
  private final TableName name;
  private final List<Column> columns;
  private final List<String> key;
  private final boolean transactional;
  private List<TableName> descendants = Collections.emptyList();
  private boolean isOnly;
  private String readHint = "";

  public Table(TableName name, List<Column> columns, List<String> key, boolean transactional) {

    this.name = name;
    this.columns = Collections.unmodifiableList(new ArrayList<>(columns));
    this.key = Collections.unmodifiableList(new ArrayList<>(key));
    this.transactional = transactional;
  }

  public TableName name() {
    return name;
  }

  public List<Column> columns() {
    return columns;
  }

  public List<String> columnNames() {
    return Column.namesOf(columns);
  }

  /** For an exact name that the table is known to have. */
  public Column column(String exactName) {
    return columns.get(columnNames().indexOf(exactName));
  }

  /** The names of the primary key's columns, in its order; empty if there is none. */
  public List<String> key() {
    return key;
  }

  /** Whether a rollback takes back the rows written to it. */
  public boolean isTransactional() {
    return transactional;
  }

  public Table inheritedBy(List<TableName> tables) {
    return copy(table -> table.descendants = Collections.unmodifiableList(new ArrayList<>(tables)));
  }

  /**
   * The tables that inherit from it, at any depth. Their rows count as its own, unless it {@link
   * #isOnly}.
   */
  public List<TableName> descendants() {
    return descendants;
  }

  /** Its own rows alone, as ONLY before its name says in SQL. */
  public Table only() {
    return copy(table -> table.isOnly = !descendants.isEmpty());
  }

  public boolean isOnly() {
    return isOnly;
  }

  /** The SQL, with a space first, that must follow its name and alias in a query. */
  public Table readWith(String hint) {
    return copy(table -> table.readHint = hint);
  }

  public String readHint() {
    return readHint;
  }

  /** Whether the catalog has described the two alike. */
  public boolean isDefinedAs(Table other) {
    return definition().equals(other.definition());
  }

  private List<Object> definition() {
    return Arrays.asList(
        name,
        columns.stream().map(Column::definition).collect(Collectors.toList()),
        key,
        transactional,
        descendants,
        isOnly,
        readHint);
  }
}
