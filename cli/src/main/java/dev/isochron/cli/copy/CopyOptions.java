package dev.isochron.cli.copy;

import dev.isochron.values.PartitionExpression;
import java.util.List;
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
    StageSettings settings) {}
