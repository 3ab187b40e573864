package dev.isochron.database.write.publish;

/** What became of the rows that a task was given. */
public final class RowCounts {
  public static final RowCounts NOTHING = new RowCounts(0, 0);

  private final long written;
  private final long rejected;

  public RowCounts(long written, long rejected) {
    this.written = written;
    this.rejected = rejected;
  }

  public long written() {
    return written;
  }

  public long rejected() {
    return rejected;
  }
}
