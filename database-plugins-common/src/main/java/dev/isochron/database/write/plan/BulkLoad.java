package dev.isochron.database.write.plan;

/** Whether a load takes its database's bulk path. */
public enum BulkLoad {
  /** In bulk where that is possible, and otherwise in batches. */
  AUTO,
  /** In bulk, or the load fails. */
  TRUE,
  FALSE
}
