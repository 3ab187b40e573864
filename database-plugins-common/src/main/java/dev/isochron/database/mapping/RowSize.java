package dev.isochron.database.mapping;

/** A rough measure of a row's memory, to bound fetches and batches by bytes as well as by rows. */
public final class RowSize {
  private static final int SMALL_VALUE = 32;

  private RowSize() {}

  /** For a value of this many characters or bytes. */
  public static long ofValue(long length) {
    return SMALL_VALUE + 2 * length;
  }

  public static long of(Object[] values) {
    long bytes = 0;
    for (Object value : values) {
      // Some protocols send binary as hex, so a byte counts as a character does.
      bytes +=
          ofValue(
              value instanceof String
                  ? ((String) value).length()
                  : value instanceof byte[] ? ((byte[]) value).length : 0);
    }
    return bytes;
  }
}
