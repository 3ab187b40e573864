package dev.isochron.transfer.copy;

import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.table.Table;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.Operation;
import dev.isochron.transfer.compare.OnHiddenData;
import java.util.List;
import java.util.Optional;

/** The copy of one table, as far as it can be planned without changing anything. */
public final class TableCopy {
  public final Table source;

  /** The table's name as a {@link LoadSpec} takes it, or a dataset's. */
  public final String target;

  public final CopyOptions options;

  /**
   * The statements that create the target, with IF NOT EXISTS where possible. Empty if it exists.
   */
  public final List<String> creation;

  /** Tells this copy from all others, and holds no secret. */
  public final String identity;

  TableCopy(
      Table source, String target, CopyOptions options, List<String> creation, String identity) {
    this.source = source;
    this.target = target;
    this.options = options;
    this.creation = creation;
    this.identity = identity;
  }

  /** The columns that find a row, by their names in the source. */
  public List<String> key() {
    return options.key.isEmpty() ? source.key() : options.key;
  }

  /** A new spec that reads the source. */
  public ReadSpec readSpec() {
    ReadSpec read = ReadSpec.table(null, TableChoice.typed(source)).rules(options.readRules);
    if (options.incrementalColumn != null) {
      read.incrementalColumn(options.incrementalColumn);
      Optional.ofNullable(options.incrementalLookback).ifPresent(read::incrementalLookback);
      Optional.ofNullable(options.incrementalAfter).ifPresent(read::incrementalAfter);
    }
    return options.onHiddenData == OnHiddenData.READ ? read.allowingHiddenData() : read;
  }

  /** A new spec that loads the target, once {@link CopyPlanner#createIfMissing} has made it. */
  public LoadSpec loadSpec() {
    LoadSpec load =
        LoadSpec.into(null, target)
            .key(key())
            .operation(options.upserts ? Operation.UPSERT : Operation.INSERT)
            .mode(options.loadMode)
            .partitionBy(options.partitioning)
            .with(plan -> plan.rules(options.loadRules));
    Optional.ofNullable(options.stagingSchema).ifPresent(load::stagingSchema);
    if (options.evolvesSchema) {
      load.evolving();
    }
    if (!options.advancesSequences) {
      load.leavingSequences();
    }
    return options.replaces ? load.replacing() : load;
  }
}
