package dev.isochron.schema.file;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;

/** A file of rows, wherever it is kept. */
public final class DataFile {
  private static final int BUFFER_SIZE = 1 << 16;
  private static final byte[] GZIP = {0x1f, (byte) 0x8b, 8};

  private final String name;
  private final Opener sessions;

  /** Gives the stored bytes, from the first, each time. */
  @FunctionalInterface
  public interface Opener {
    InputStream open() throws IOException;
  }

  /** What takes over a stream. */
  @FunctionalInterface
  public interface Taker<T> {
    T take(BufferedInputStream content) throws IOException;
  }

  public DataFile(String name, Opener sessions) {
    this.name = name;
    this.sessions = sessions;
  }

  public String name() {
    return name;
  }

  public FileLocation place() {
    return FileLocation.of(name);
  }

  /** Unpacks gzip, whatever the name. If the taker fails, the stream is closed. */
  public <T> T open(Taker<T> taker) throws IOException {
    BufferedInputStream content = new BufferedInputStream(sessions.open(), BUFFER_SIZE);
    try {
      if (Arrays.equals(peek(content, GZIP.length), GZIP)) {
        // The JDK's own takes a damaged second member for the end of the file.
        content =
            new BufferedInputStream(
                GzipCompressorInputStream.builder()
                    .setInputStream(content)
                    .setDecompressConcatenated(true)
                    .get(),
                BUFFER_SIZE);
      }
      return taker.take(content);
    } catch (IOException | RuntimeException e) {
      content.close();
      throw e;
    }
  }

  /** The next bytes, or as many as there are. They stay in the stream. */
  public static byte[] peek(BufferedInputStream content, int count) throws IOException {
    byte[] bytes = new byte[count];
    content.mark(count);
    int found = IOUtils.read(content, bytes);
    content.reset();
    return Arrays.copyOf(bytes, found);
  }
}
