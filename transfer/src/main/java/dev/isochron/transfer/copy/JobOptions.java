package dev.isochron.transfer.copy;

import javax.annotation.Nullable;

/** How a set of tables is copied together. Unset options have their defaults. */
public final class JobOptions {
  /** The most ranges that are copied at once. */
  public int parallel = Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors()));

  /** Whether new tables get only their columns and primary keys. */
  public boolean dataOnly;

  /** Whether each table is published as it ends, and a failure leaves the others to go on. */
  public boolean tableByTable;

  /** Whether all tables are read at one moment. */
  public boolean consistentRead = true;

  /**
   * Whether the plan will only be shown. Its statements then name the tables by their own names.
   */
  public boolean dryRun;

  /** Without it, an incremental copy needs {@link CopyOptions#incrementalAfter}. */
  @Nullable public WatermarkFolder watermarks;

  /** The two servers' addresses, with no secret. Watermarks are kept by them. */
  public String servers = "";
}
