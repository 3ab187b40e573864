package dev.isochron.cli.copy;

import dev.isochron.cli.pipeline.PropertyList;
import dev.isochron.values.PartitionExpression;
import dev.isochron.values.ValueRules;
import java.util.List;
import java.util.Set;
import javax.annotation.Nullable;

/**
 * How tables are to be copied.
 *
 * @param key empty for each table's own primary key
 */
public record CopyOptions(
    boolean upserts,
    boolean replaces,
    @Nullable String incrementalColumn,
    List<String> key,
    List<PartitionExpression> partitioning,
    StageSettings settings) {
  /** With no property set. */
  public CopyOptions(
      boolean upserts,
      boolean replaces,
      @Nullable String incrementalColumn,
      List<String> key,
      List<PartitionExpression> partitioning,
      ValueRules.OnPrecisionLoss unused) {
    this(
        upserts,
        replaces,
        incrementalColumn,
        key,
        partitioning,
        new StageSettings(new PropertyList(Set.of()), new PropertyList(Set.of())));
  }
}
