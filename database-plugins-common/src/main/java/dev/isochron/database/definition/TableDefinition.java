package dev.isochron.database.definition;

import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** All that a catalog says of a table. A reader fills it in. */
public final class TableDefinition {
  private final Table table;
  private final Map<String, ColumnDetails> columns = new LinkedHashMap<>();
  private final List<IndexDefinition> indexes = new ArrayList<>();
  private final List<CheckConstraint> checks = new ArrayList<>();
  private final List<ForeignKey> foreignKeys = new ArrayList<>();
  private String comment = "";
  private String collation = "";

  private List<SqlToken> partitioning = Collections.emptyList();
  private final List<LeftBehind> leftBehind = new ArrayList<>();

  public TableDefinition(Table table) {
    this.table = table;
    table.columns().forEach(column -> columns.put(column.name(), new ColumnDetails(column)));
  }

  public Table table() {
    return table;
  }

  public Collection<ColumnDetails> columns() {
    return columns.values();
  }

  public Optional<ColumnDetails> column(String exactName) {
    return Optional.ofNullable(columns.get(exactName));
  }

  /** The primary key too, where a reader has more to say of it than its columns. */
  public List<IndexDefinition> indexes() {
    return indexes;
  }

  public List<CheckConstraint> checks() {
    return checks;
  }

  public List<ForeignKey> foreignKeys() {
    return foreignKeys;
  }

  public String comment() {
    return comment;
  }

  public TableDefinition setComment(String value) {
    comment = value;
    return this;
  }

  /** The default for its columns. */
  public String collation() {
    return collation;
  }

  public TableDefinition setCollation(String value) {
    collation = value;
    return this;
  }

  /** From PARTITION BY on, for a server of the same kind. */
  public List<SqlToken> partitioning() {
    return partitioning;
  }

  public TableDefinition setPartitioning(List<SqlToken> value) {
    partitioning = value;
    return this;
  }

  /** What no copy gets, such as its triggers. */
  public List<LeftBehind> leftBehind() {
    return leftBehind;
  }

  public void leave(String kind, String name, String reason) {
    leftBehind.add(new LeftBehind(kind, name, table.name(), reason));
  }

  /** Adds what a column's type demands. The condition is standard SQL, with %1$s for the column. */
  public void demand(String column, String condition) {
    String sql = String.format(Locale.ROOT, condition, SqlToken.name(column).sql());
    checks.add(CheckConstraint.ofType(table.name(), column, SqlToken.split(sql)));
  }

  /** The lists of columns that a foreign key may refer to. */
  List<List<String>> uniqueKeys() {
    List<List<String>> keys = new ArrayList<>();
    keys.add(table.key());
    indexes.stream()
        .filter(index -> index.isUnique() && index.isPlain() && !index.isDeferrable())
        .forEach(index -> keys.add(index.columns()));
    return keys;
  }
}
