package dev.isochron.database.read;

/** The rows of one incremental run, and the mark at its upper end. */
final class Window {
  /** With the last run's overlap. */
  final Condition condition;

  /** Without it. */
  final Condition newRows;

  /** It does not yet know the rows of its overlap. */
  final Mark mark;

  Window(Condition condition, Condition newRows, Mark mark) {
    this.condition = condition;
    this.newRows = newRows;
    this.mark = mark;
  }
}
