package dev.isochron.schema.file;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;

/** A file of rows, wherever it is kept. */
public final class DataFile {
  private static final int BUFFER_SIZE = 1 << 16;
  private static final byte[] GZIP = {0x1f, (byte) 0x8b, 8};

  private final String name;
  private final IOSupplier<InputStream> opener;

  /** Each call of the opener gives the stored bytes from their start. */
  public DataFile(String name, IOSupplier<InputStream> opener) {
    this.name = name;
    this.opener = opener;
  }

  public String name() {
    return name;
  }

  public FileLocation location() {
    return FileLocation.of(name);
  }

  /** Decompresses gzip, whatever the name. The reader owns the stream, unless it fails. */
  public <T> T open(IOFunction<BufferedInputStream, T> reader) throws IOException {
    BufferedInputStream content = new BufferedInputStream(opener.get(), BUFFER_SIZE);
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
      return reader.apply(content);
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
