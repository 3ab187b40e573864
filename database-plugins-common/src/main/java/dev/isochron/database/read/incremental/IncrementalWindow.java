package dev.isochron.database.read.incremental;

import dev.isochron.database.read.query.Condition;

/** The rows of one incremental run, and the watermark at its upper end. */
public final class IncrementalWindow {
  /** The rows to read, with the last run's overlap. */
  final Condition condition;

  /** Only the rows above the last watermark. */
  final Condition newRows;

  /** The next watermark. Its overlap is added when the splits have been read. */
  final Watermark watermark;

  IncrementalWindow(Condition condition, Condition newRows, Watermark watermark) {
    this.condition = condition;
    this.newRows = newRows;
    this.watermark = watermark;
  }

  public Condition condition() {
    return condition;
  }

  public Condition newRows() {
    return newRows;
  }

  public Watermark watermark() {
    return watermark;
  }
}
