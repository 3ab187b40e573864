package dev.isochron.database.ddl;

import dev.isochron.database.table.TableSpec;
import dev.isochron.values.PartitionExpression;
import java.util.List;
import java.util.Optional;

/**
 * A table's partitioning as the last line of its comment, since servers know the column and not the
 * period. Users keep these tables: a change to the form needs a new version.
 */
public final class PartitionMarker {
  private static final String START = "isochron-v1 partitionBy=";

  private PartitionMarker() {}

  /** The property "comment" and the marker; empty if there is neither. */
  public static Optional<String> commentFor(TableSpec table) {
    Optional<String> own = Optional.ofNullable(table.properties().get("comment"));
    if (table.partitioning().isEmpty()) {
      return own;
    }
    return Optional.of(
        own.map(text -> text + "\n").orElse("")
            + START
            + PartitionExpression.format(table.partitioning()));
  }

  /** A comment of another table, with the marker of this partitioning if there is any. */
  public static String commentFor(String comment, List<PartitionExpression> partitioning) {
    return partitioning.isEmpty()
        ? comment
        : comment
            + (comment.isEmpty() ? "" : "\n")
            + START
            + PartitionExpression.format(partitioning);
  }

  public static Optional<List<PartitionExpression>> in(String comment) {
    int at = ("\n" + comment).lastIndexOf("\n" + START);
    return at < 0
        ? Optional.empty()
        : PartitionExpression.parseList(comment.substring(at + START.length()));
  }
}
