package dev.isochron.database.table;

import dev.isochron.values.PartitionExpression;
import java.util.List;
import java.util.Map;

/**
 * A table that is to be made. Every name in it is exact, and every type is one that its database
 * has.
 */
public final class TableSpec {
  private final TableName name;
  private final List<ColumnSpec> columns;
  private final List<String> key;
  private final List<PartitionExpression> partitioning;
  private final List<String> sortOrder;
  private final Map<String, String> properties;

  public TableSpec(
      TableName name,
      List<ColumnSpec> columns,
      List<String> key,
      List<PartitionExpression> partitioning,
      List<String> sortOrder,
      Map<String, String> properties) {
    this.name = name;
    this.columns = columns;
    this.key = key;
    this.partitioning = partitioning;
    this.sortOrder = sortOrder;
    this.properties = properties;
  }

  public TableName name() {
    return name;
  }

  public List<ColumnSpec> columns() {
    return columns;
  }

  public ColumnSpec column(String exactName) {
    return columns.stream()
        .filter(column -> column.name().equals(exactName))
        .findFirst()
        .orElseThrow(IllegalArgumentException::new);
  }

  public List<String> key() {
    return key;
  }

  public List<PartitionExpression> partitioning() {
    return partitioning;
  }

  public List<String> sortOrder() {
    return sortOrder;
  }

  /** By their names in lower case. */
  public Map<String, String> properties() {
    return properties;
  }

  /** Whether the column finds a row or a partition. */
  public boolean isIndexed(String column) {
    return key.contains(column)
        || partitioning.stream().anyMatch(each -> each.field().equals(column));
  }
}
