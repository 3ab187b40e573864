package dev.isochron.database.stage.setup;

import dev.isochron.database.write.plan.BulkLoad;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.properties.RuleProperties;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.transfer.compare.OnHiddenData;
import dev.isochron.transfer.copy.CopyOptions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Reads the properties of a source and a sink that a copy of whole tables also takes. */
public final class CopyProperties {
  public static final List<String> OF_SOURCE =
      Collections.unmodifiableList(
          Arrays.asList(
              PropertyNames.ON_PRECISION_LOSS,
              PropertyNames.WALL_CLOCK_ZONE,
              PropertyNames.ON_INVALID_VALUE,
              PropertyNames.ON_HIDDEN_DATA,
              PropertyNames.INCREMENTAL_LOOKBACK,
              PropertyNames.INCREMENTAL_AFTER,
              PropertyNames.NUM_SPLITS,
              PropertyNames.SPLIT_BY,
              PropertyNames.BOUNDING_QUERY,
              PropertyNames.FETCH_SIZE));
  public static final List<String> OF_TARGET =
      Collections.unmodifiableList(
          Arrays.asList(
              PropertyNames.ON_PRECISION_LOSS,
              PropertyNames.WALL_CLOCK_ZONE,
              PropertyNames.EMPTY_STRING_AS_NULL,
              PropertyNames.LOAD_MODE,
              PropertyNames.STAGING_SCHEMA,
              PropertyNames.EVOLVE_SCHEMA,
              PropertyNames.ADVANCE_SEQUENCES,
              PropertyNames.REJECT_TABLE,
              PropertyNames.MAX_REJECTS,
              PropertyNames.BULK_LOAD,
              PropertyNames.BATCH_SIZE));
  private static final int MAX_SPLITS = 10_000;

  private CopyProperties() {}

  /** A bad value counts as unset, and is among its properties' faults. */
  public static void readSource(StageProperties source, CopyOptions options) {
    options.readRules = RuleProperties.ofSource(source);
    options.onHiddenData =
        source.choice(PropertyNames.ON_HIDDEN_DATA, OnHiddenData.class).orElse(OnHiddenData.FAIL);
    options.incrementalLookback = source.text(PropertyNames.INCREMENTAL_LOOKBACK).orElse(null);
    options.incrementalAfter = source.text(PropertyNames.INCREMENTAL_AFTER).orElse(null);
    options.numSplits = source.integer(PropertyNames.NUM_SPLITS, 1, MAX_SPLITS).orElse(null);
    options.splitBy = source.text(PropertyNames.SPLIT_BY).orElse(null);
    options.boundingQuery = source.text(PropertyNames.BOUNDING_QUERY).orElse(null);
    options.fetchSize =
        source
            .integer(PropertyNames.FETCH_SIZE, 0, Integer.MAX_VALUE)
            .filter(rows -> rows > 0)
            .orElse(null);
  }

  /** The same for the sink. */
  public static void readTarget(StageProperties target, CopyOptions options) {
    options.loadRules = RuleProperties.ofSink(target);
    options.loadMode =
        target.choice(PropertyNames.LOAD_MODE, LoadSpec.Mode.class).orElse(LoadSpec.Mode.ATOMIC);
    options.stagingSchema = target.text(PropertyNames.STAGING_SCHEMA).orElse(null);
    options.evolvesSchema = target.flag(PropertyNames.EVOLVE_SCHEMA).orElse(false);
    options.advancesSequences = target.flag(PropertyNames.ADVANCE_SEQUENCES).orElse(true);
    options.rejectTable = target.text(PropertyNames.REJECT_TABLE).orElse(null);
    target
        .integer(PropertyNames.MAX_REJECTS, 0, Integer.MAX_VALUE)
        .ifPresent(most -> options.maxRejects = most);
    if (!target.isSet(PropertyNames.REJECT_TABLE)
        && options.maxRejects > 0
        && options.maxRejects < Long.MAX_VALUE) {
      target.reject(
          PropertyNames.MAX_REJECTS,
          "allows rejects, which have nowhere to go",
          "Set rejectTable.");
    }
    options.bulkLoad = target.choice(PropertyNames.BULK_LOAD, BulkLoad.class).orElse(BulkLoad.AUTO);
    options.batchSize = target.integer(PropertyNames.BATCH_SIZE, 1, Integer.MAX_VALUE).orElse(null);
  }
}
