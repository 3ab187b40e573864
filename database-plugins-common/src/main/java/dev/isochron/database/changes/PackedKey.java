package dev.isochron.database.changes;

import dev.isochron.database.bulk.Payload;
import dev.isochron.database.spool.SpoolValues;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.annotation.Nullable;

/** A key's values in few bytes. Keys that are close in this order are close in an index. */
final class PackedKey implements Comparable<PackedKey> {
  /** FNV's. With 31, a million consecutive numbers would share a few thousand hashes. */
  private static final int HASH_PRIME = 0x01000193;

  private final byte[] bytes;
  private final int hash;

  /** Equal for equal values. A log and a result may give a number different zeros at its end. */
  PackedKey(Object[] key, Payload scratch) {
    scratch.clear();
    for (Object value : key) {
      SpoolValues.write(
          value instanceof BigDecimal ? shortest((BigDecimal) value) : value, scratch);
    }
    bytes = Arrays.copyOf(scratch.array(), scratch.size());
    int sum = 0;
    for (byte each : bytes) {
      sum = sum * HASH_PRIME + each;
    }
    hash = sum;
  }

  private static BigDecimal shortest(BigDecimal number) {
    BigDecimal stripped = number.stripTrailingZeros();
    return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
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
