package dev.isochron.database.read.incremental;

import dev.isochron.database.read.query.Condition;

/** The rows of one incremental run, and the watermark at its upper end. */
public final class IncrementalWindow {
  /** With the last run's overlap. */
  final Condition condition;

  /** Without it. */
  final Condition newRows;

  /** It does not yet know the rows of its overlap. */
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
