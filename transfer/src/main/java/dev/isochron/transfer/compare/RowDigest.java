package dev.isochron.transfer.compare;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import javax.annotation.Nullable;

/** A row's key and the hash of its values. Sorting these is cheap however wide the rows are. */
final class RowDigest {
  static final Comparator<RowDigest> BY_KEY = (a, b) -> ValueBytes.compare(a.key, b.key);
  static final Comparator<RowDigest> BY_VALUES = (a, b) -> ValueBytes.compare(a.digest, b.digest);

  private static final int DIGEST_BYTES = 32;

  /** Three objects' headers, two references and the position. */
  private static final int OVERHEAD_BYTES = 80;

  private final byte[] key;
  private final byte[] digest;

  /** Where the {@link RowFile} has the row. */
  final long position;

  private RowDigest(byte[] key, byte[] digest, long position) {
    this.key = key;
    this.digest = digest;
    this.position = position;
  }

  /** From a row's fingerprints, of which the key's come first. */
  static RowDigest of(List<byte[]> cells, int keySize, long position, MessageDigest sha256) {
    for (byte[] cell : cells) {
      sha256.update((byte) cell.length);
      sha256.update(cell);
    }
    return new RowDigest(joined(cells.subList(0, keySize)), sha256.digest(), position);
  }

  /** Two zeros end a part, and a zero inside one is followed by a one, which keeps the order. */
  private static byte[] joined(List<byte[]> parts) {
    ByteBuffer key =
        ByteBuffer.allocate(parts.stream().mapToInt(part -> 2 * part.length + 2).sum());
    for (byte[] part : parts) {
      for (byte each : part) {
        key.put(each);
        if (each == 0) {
          key.put((byte) 1);
        }
      }
      key.putShort((short) 0);
    }
    return Arrays.copyOf(key.array(), key.position());
  }

  /** Null at the end of the input. */
  @Nullable
  static RowDigest read(DataInputStream in) throws IOException {
    if (in.read() < 0) {
      return null;
    }
    byte[] key = new byte[in.readInt()];
    in.readFully(key);
    byte[] digest = new byte[DIGEST_BYTES];
    in.readFully(digest);
    return new RowDigest(key, digest, in.readLong());
  }

  void write(DataOutputStream out) throws IOException {
    // Says that a digest follows, so that a file which was cut short is an error.
    out.writeBoolean(true);
    out.writeInt(key.length);
    out.write(key);
    out.write(digest);
    out.writeLong(position);
  }

  int sizeInMemory() {
    return OVERHEAD_BYTES + key.length + digest.length;
  }
}
