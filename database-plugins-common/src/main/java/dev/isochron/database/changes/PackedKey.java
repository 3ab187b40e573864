package dev.isochron.database.changes;

import dev.isochron.database.bulk.Payload;
import dev.isochron.database.spool.SpoolValues;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.annotation.Nullable;

/** A key's values in few bytes. Keys that are close in this order are close in an index. */
final class PackedKey implements Comparable<PackedKey> {
  /** FNV's. With 31, a million consecutive numbers would share about 20,000 hashes. */
  private static final int HASH_PRIME = 0x01000193;

  private final byte[] bytes;
  private final int hash;

  /** Equal for values that are spelled alike in the table's key. */
  PackedKey(Table table, Object[] key, Payload scratch) {
    scratch.clear();
    for (int i = 0; i < key.length; i++) {
      SpoolValues.write(
          key[i] instanceof BigDecimal
              ? asStored((BigDecimal) key[i], table.column(table.key().get(i)))
              : key[i],
          scratch);
    }
    bytes = Arrays.copyOf(scratch.array(), scratch.size());
    int sum = 0;
    for (byte each : bytes) {
      sum = sum * HASH_PRIME + each;
    }
    hash = sum;
  }

  /**
   * A log and a result may give a number different zeros at its end. They count where it is copied
   * as text, so it gets its column's, or keeps its own if the column has no precision.
   */
  private static BigDecimal asStored(BigDecimal number, Column column) {
    int scale =
        column.length() == 0
            ? number.scale()
            : Math.max(column.scale(), number.stripTrailingZeros().scale());
    return number.setScale(Math.max(0, scale));
  }

  Object[] unpack(int columns) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    Object[] key = new Object[columns];
    for (int i = 0; i < columns; i++) {
      key[i] = SpoolValues.read(in);
    }
    return key;
  }

  int size() {
    return bytes.length;
  }

  @Override
  public int compareTo(PackedKey other) {
    for (int i = 0; i < bytes.length && i < other.bytes.length; i++) {
      if (bytes[i] != other.bytes[i]) {
        return (bytes[i] & 0xFF) - (other.bytes[i] & 0xFF);
      }
    }
    return bytes.length - other.bytes.length;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PackedKey && Arrays.equals(bytes, ((PackedKey) other).bytes);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
