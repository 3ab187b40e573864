package dev.isochron.database.mapping;

/** A rough measure of a row's memory, to bound fetches and batches by bytes as well as by rows. */
public final class RowSize {
  private static final int SMALL_VALUE = 32;

  private RowSize() {}

  public static long of(Object[] values) {
    long bytes = (long) SMALL_VALUE * values.length;
    for (Object value : values) {
      if (value instanceof String) {
        bytes += 2L * ((String) value).length();
      } else if (value instanceof byte[]) {
        // Some protocols send binary as hex.
        bytes += 2L * ((byte[]) value).length;
      }
    }
    return bytes;
  }
}
