package dev.isochron.database.write.plan;

/** Whether a load takes its database's bulk path. */
public enum BulkLoad {
  /** Where it can, and else batches of statements. */
  AUTO,
  /** Or the load fails. */
  TRUE,
  FALSE
}
