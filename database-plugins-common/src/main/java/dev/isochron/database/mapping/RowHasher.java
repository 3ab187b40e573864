package dev.isochron.database.mapping;

import dev.isochron.values.Sha256;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;

/**
 * Hashes some values of a row into 64 bits. Stored watermarks hold these hashes, so the method must
 * not change.
 */
public final class RowHasher {
  private final MessageDigest sha = Sha256.newDigest();

  /** Hashes the column values at these indexes, in this order. */
  public long of(int[] indexes, ColumnMapping<?>[] mappings, Object[] values) {
    for (int index : indexes) {
      String text = mappings[index].text(values[index]);
      sha.update(
          (text == null ? "-" : text.length() + ":" + text).getBytes(StandardCharsets.UTF_8));
    }
    return ByteBuffer.wrap(sha.digest()).getLong();
  }
}
