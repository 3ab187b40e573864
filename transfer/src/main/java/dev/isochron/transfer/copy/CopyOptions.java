package dev.isochron.transfer.copy;

import static java.util.Collections.emptyList;

import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.transfer.compare.OnHiddenData;
import dev.isochron.values.PartitionExpression;
import dev.isochron.values.ValueRules;
import java.util.List;
import javax.annotation.Nullable;

/** How tables are to be copied. Unset options have their defaults. */
public final class CopyOptions {
  public boolean upserts;
  public boolean replaces;

  /** Empty for each table's own primary key. */
  public List<String> key = emptyList();

  public List<PartitionExpression> partitioning = emptyList();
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
