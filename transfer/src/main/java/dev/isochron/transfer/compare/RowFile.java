package dev.isochron.transfer.compare;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.Nullable;

/** One side's rows on disk, so that the few which are shown need no second query. */
final class RowFile implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  private final Path file;
  private final DataOutputStream out;
  private long length;

  RowFile(Path file) throws IOException {
    this.file = file;
    out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES));
  }

  /** Where the next cell goes. */
  long position() {
    return length;
  }

  void append(byte[] fingerprint, @Nullable Object shown) throws IOException {
    byte[] bytes = ValueBytes.of(shown);
    out.writeByte(fingerprint.length);
    out.write(fingerprint);
    out.writeInt(bytes.length);
    out.write(bytes);
    length += 1L + fingerprint.length + Integer.BYTES + bytes.length;
  }

  /** Each cell comes back with its fingerprint as the value to compare. */
  List<Cell> read(long position, int cells) throws IOException {
    out.flush();
    try (SeekableByteChannel channel = Files.newByteChannel(file)) {
      DataInputStream in =
          new DataInputStream(
              new BufferedInputStream(Channels.newInputStream(channel.position(position))));
      List<Cell> row = new ArrayList<>();
      while (row.size() < cells) {
        byte[] fingerprint = new byte[in.readUnsignedByte()];
        in.readFully(fingerprint);
        byte[] shown = new byte[in.readInt()];
        in.readFully(shown);
        row.add(new Cell(fingerprint, ValueBytes.shown(shown)));
      }
      return row;
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
