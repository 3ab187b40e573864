package dev.isochron.database.definition;

import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.values.Copyable;
import dev.isochron.values.PartitionExpression;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** A source table, and the table that takes its rows. Every name in it is exact. */
public final class TableMapping extends Copyable<TableMapping> {
  private final Table source;
  private final TableName target;
  @Nullable private TableName workingName;
  private Map<String, String> columns = new LinkedHashMap<>();
  private List<String> key = Collections.emptyList();
  private List<PartitionExpression> partitioning = Collections.emptyList();
  private ZoneId wallClockZone = ZoneOffset.UTC;

  /** Starts with every column under its own name, and a target that exists. */
  public TableMapping(Table source, TableName target) {
    this.source = source;
    this.target = target;
    for (String name : source.columnNames()) {
      columns.put(name, name);
    }
  }

  /** The target is to be created under this name, which may be its own. Null if it exists. */
  public TableMapping workingName(@Nullable TableName name) {
    return copy(mapping -> mapping.workingName = name);
  }

  /**
   * The columns that are copied, in order, from their names in the source to those in the target.
   */
  public TableMapping columns(Map<String, String> names) {
    return copy(mapping -> mapping.columns = new LinkedHashMap<>(names));
  }

  /** The target's columns that are its primary key, in any case. With none, it has the source's. */
  public TableMapping key(List<String> names) {
    return copy(mapping -> mapping.key = names);
  }

  /** On the target's columns. It takes the place of the source's partitioning. */
  public TableMapping partitioning(List<PartitionExpression> expressions) {
    return copy(mapping -> mapping.partitioning = expressions);
  }

  /** The zone in which the load writes an instant into a column that has none. */
  public TableMapping wallClockZone(ZoneId zone) {
    return copy(mapping -> mapping.wallClockZone = zone);
  }

  boolean keepsUtc() {
    return wallClockZone.equals(ZoneOffset.UTC);
  }

  public Table source() {
    return source;
  }

  public TableName target() {
    return target;
  }

  public Optional<TableName> workingName() {
    return Optional.ofNullable(workingName);
  }

  public Map<String, String> columns() {
    return columns;
  }

  public List<String> key() {
    return key;
  }

  public List<PartitionExpression> partitioning() {
    return partitioning;
  }
}
