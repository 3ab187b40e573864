package dev.isochron.database.catalog;

import dev.isochron.database.ddl.PartitionMarker;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.PartitionRules;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.ColumnSpec;
import dev.isochron.database.table.Table;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import dev.isochron.values.PartitionExpression;
import dev.isochron.values.TimeGrain;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks partition expressions against columns, and finds those of an existing table. */
public final class Partitioning {
  private static final Logger LOG = LoggerFactory.getLogger(Partitioning.class);
  private static final List<Kind<?>> DISCRETE =
      Arrays.asList(Kind.BOOLEAN, Kind.INTEGER, Kind.DECIMAL, Kind.TEXT, Kind.DATE, Kind.UUID);

  private final Database database;

  public Partitioning(Database database) {
    this.database = database;
  }

  /** The same expressions with exact names. Fails for one that does not suit its column. */
  static List<PartitionExpression> resolve(
      List<PartitionExpression> typed, List<ColumnSpec> columns) {
    List<String> names = columns.stream().map(ColumnSpec::name).collect(Collectors.toList());
    List<PartitionExpression> exact = new ArrayList<>();
    for (PartitionExpression expression : typed) {
      String name = NewNames.among(expression.field(), names, PropertyNames.PARTITION_BY);
      if (exact.stream().anyMatch(earlier -> earlier.field().equals(name))) {
        throw fault(expression, "an earlier expression has that column", "Keep the finer one.");
      }
      check(expression, columns.get(names.indexOf(name)).type());
      exact.add(expression.on(name));
    }
    return exact;
  }

  private static void check(PartitionExpression expression, DataType type) {
    Kind<?> kind = type.kind();
    if (!expression.isPeriod()) {
      if (!DISCRETE.contains(kind) && !(expression.isBucket() && kind == Kind.BYTES)) {
        throw fault(
            expression,
            "its column is of type " + type,
            "Use text, an exact number or a date, or take a period of a timestamp.");
      }
    } else if (expression.grain() == TimeGrain.MINUTE) {
      throw fault(expression, "a table would get too many partitions", "Use hour or longer.");
    } else if (!kind.hasDayAndTime() && (kind != Kind.DATE || expression.grain().isBelowDay())) {
      throw fault(
          expression,
          "its column is of type " + type + ", which has no " + expression.grain().function(),
          "Use a timestamp, or a date by year, month or day.");
    }
  }

  private static FaultException fault(PartitionExpression expression, String why, String remedy) {
    return new FaultException(
        "Cannot partition by " + expression + ": " + why + ".", remedy, PropertyNames.PARTITION_BY);
  }

  /**
   * What loads add partitions by: the table's own marker, or else the given expressions if the
   * server agrees with them.
   */
  public List<PartitionExpression> of(Table table, List<PartitionExpression> given) {
    Optional<PartitionRules> rules = database.ddl().partitions();
    if (!rules.isPresent()) {
      return Collections.emptyList();
    }
    try {
      Optional<List<PartitionExpression>> marked =
          PartitionMarker.in(rules.get().commentOn(table.name()));
      List<PartitionExpression> found =
          confirmed(rules.get(), table, marked.orElse(Collections.emptyList()));
      if (found.isEmpty()) {
        found = confirmed(rules.get(), table, given);
      }
      String asked = PartitionExpression.format(given);
      if (!given.isEmpty() && !asked.equalsIgnoreCase(PartitionExpression.format(found))) {
        LOG.warn("Table '{}' is not partitioned by {}, and stays as it is.", table.name(), asked);
      }
      return found;
    } catch (SQLException e) {
      throw database.failure(
          "Could not look up the partitions of table '" + table.name() + "'",
          e,
          "Check that the user may read the catalog.");
    }
  }

  /** Empty unless they describe the table, which may have changed since it was marked. */
  private List<PartitionExpression> confirmed(
      PartitionRules rules, Table table, List<PartitionExpression> typed) throws SQLException {
    if (typed.isEmpty()) {
      return typed;
    }
    List<ColumnSpec> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      database
          .dialect()
          .types()
          .portableType(column)
          .ifPresent(type -> columns.add(new ColumnSpec(column.name(), type, column.isNullable())));
    }
    List<PartitionExpression> exact;
    try {
      exact = resolve(typed, columns);
    } catch (FaultException e) {
      return Collections.emptyList();
    }
    return rules.isPartitionedBy(table.name(), exact) ? exact : Collections.emptyList();
  }
}
