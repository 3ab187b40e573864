package dev.isochron.database.mapping;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Stands for some values of a row in 64 bits. Stored watermarks depend on how. */
public final class RowHasher {
  private final MessageDigest sha;

  public RowHasher() {
    try {
      sha = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Of these column values, in this order. */
  public long of(int[] indexes, ColumnMapping<?>[] mappings, Object[] values) {
    for (int index : indexes) {
      String text = mappings[index].text(values[index]);
      sha.update(
          (text == null ? "-" : text.length() + ":" + text).getBytes(StandardCharsets.UTF_8));
    }
    return ByteBuffer.wrap(sha.digest()).getLong();
  }
}
