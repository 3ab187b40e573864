package dev.isochron.dataset.folder;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A file that is open for reading. */
public abstract class SeekableStream extends FilterInputStream {
  private final long length;

  SeekableStream(InputStream in, long length) {
    super(in);
    this.length = length;
  }

  public final long length() {
    return length;
  }

  public abstract long position() throws IOException;

  public abstract void seek(long position) throws IOException;
}
