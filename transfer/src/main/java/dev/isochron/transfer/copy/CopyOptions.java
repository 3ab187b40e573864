package dev.isochron.transfer.copy;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptyMap;

import dev.isochron.database.write.plan.BulkLoad;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.transfer.compare.OnHiddenData;
import dev.isochron.values.PartitionExpression;
import dev.isochron.values.ValueRules;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/** How tables are to be copied. Unset options have their defaults. */
public final class CopyOptions {
  public boolean upserts;
  public boolean replaces;

  /** Empty for each table's own primary key. */
  public List<String> key = emptyList();

  public List<PartitionExpression> partitioning = emptyList();

  /** An SQL condition on the source's rows. */
  @Nullable public String where;

  /** The source's columns to copy. Empty for all of them. */
  public List<String> columns = emptyList();

  public List<String> excluded = emptyList();

  /** From a source column's name to the target's. */
  public Map<String, String> renames = emptyMap();

  /** Names the target's columns that {@link #renames} does not. */
  public UnaryOperator<String> columnNaming = UnaryOperator.identity();

  /** Unset, the copy divides a large table as it sees fit. */
  @Nullable public Integer numSplits;

  @Nullable public String splitBy;
  @Nullable public String boundingQuery;
  @Nullable public Integer fetchSize;

  /** Null unless rows that do not fit are to be set aside. */
  @Nullable public String rejectTable;

  public long maxRejects = Long.MAX_VALUE;
  public BulkLoad bulkLoad = BulkLoad.AUTO;
  @Nullable public Integer batchSize;
  @Nullable public String incrementalColumn;
  @Nullable public String incrementalLookback;
  @Nullable public String incrementalAfter;
  public OnHiddenData onHiddenData = OnHiddenData.FAIL;
  public ValueRules readRules = ValueRules.DEFAULT;
  public ValueRules loadRules = ValueRules.DEFAULT;
  public LoadSpec.Mode loadMode = LoadSpec.Mode.ATOMIC;
  @Nullable public String stagingSchema;
  public boolean evolvesSchema;
  public boolean advancesSequences = true;
}
