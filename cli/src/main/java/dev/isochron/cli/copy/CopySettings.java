package dev.isochron.cli.copy;

import dev.isochron.cli.job.TableJob;
import dev.isochron.cli.job.TableSettings;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.transfer.copy.CopyOptions;
import dev.isochron.values.PartitionExpression;
import java.util.List;
import javax.annotation.Nullable;

/**
 * How one table is to be copied.
 *
 * @param isPipeline whether stages will take the properties, rather than the engine in this process
 */
public record CopySettings(
    TableSettings table,
    boolean upserts,
    boolean replaces,
    @Nullable String incrementalColumn,
    List<PartitionExpression> partitioning,
    StageSettings stages,
    boolean isPipeline)
    implements TableJob.Settings {
  /** A new instance, which the caller may change. */
  public CopyOptions options() {
    CopyOptions options = isPipeline ? stages.options() : EngineSettings.options(stages);
    options.upserts = upserts;
    options.replaces = replaces;
    options.incrementalColumn = incrementalColumn;
    options.partitioning = partitioning;
    options.key = table.key();
    options.where = table.where();
    options.excluded = table.excluded();
    options.renames = table.renames();
    if (!table.columns().isEmpty()) {
      options.columns = table.columns();
    }
    return options;
  }

  /**
   * Makes the checks that a pipeline's stages would.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public void check() {
    CopyOptions options = options();
    if (incrementalColumn == null
        && (options.incrementalAfter != null || options.incrementalLookback != null)) {
      throw new IllegalArgumentException(
          "--set source.incrementalAfter and source.incrementalLookback go with --incremental.");
    }
    if (replaces && options.loadMode == LoadSpec.Mode.DIRECT) {
      throw new IllegalArgumentException(
          "--replace needs an atomic load. Remove --set target.loadMode=direct.");
    }
    if (!table.columns().isEmpty() && stages.choosesColumns()) {
      throw new IllegalArgumentException(
          "--columns and --set target.columns both choose columns. Keep one.");
    }
  }
}
