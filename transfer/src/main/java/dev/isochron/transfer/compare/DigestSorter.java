package dev.isochron.transfer.compare;

import com.fasterxml.sort.DataReader;
import com.fasterxml.sort.DataReaderFactory;
import com.fasterxml.sort.DataWriter;
import com.fasterxml.sort.DataWriterFactory;
import com.fasterxml.sort.IterableSorterException;
import com.fasterxml.sort.IteratingSorter;
import com.fasterxml.sort.SortConfig;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Iterator;
import javax.annotation.Nullable;

/** Sorts digests by key and then by values, on disk once they pass a number of bytes. */
final class DigestSorter implements AutoCloseable {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Gives null after the last digest. */
  @FunctionalInterface
  interface Digests {
    @Nullable
    RowDigest next() throws IOException;
  }

  private final IteratingSorter<RowDigest> sorter;

  DigestSorter(Path folder, long memoryBytes) {
    SortConfig config =
        new SortConfig()
            .withMaxMemoryUsage(memoryBytes)
            .withTempFileProvider(() -> Files.createTempFile(folder, "", "").toFile());
    Comparator<RowDigest> order = RowDigest.BY_KEY.thenComparing(RowDigest.BY_VALUES);
    sorter = new IteratingSorter<>(config, new Readers(), new Writers(), order);
  }

  /** Takes all the digests before it returns. The result lasts until this is closed. */
  Digests sort(Digests unsorted) throws IOException {
    Iterator<RowDigest> sorted = sorter.sort(new DigestReader(unsorted, () -> {}));
    return () -> {
      try {
        return sorted.hasNext() ? sorted.next() : null;
      } catch (IterableSorterException e) {
        throw new IOException(e.getMessage(), e);
      }
    };
  }

  @Override
  public void close() {
    sorter.close();
  }

  private static final class DigestReader extends DataReader<RowDigest> {
    private final Digests digests;
    private final Closeable source;

    DigestReader(Digests digests, Closeable source) {
      this.digests = digests;
      this.source = source;
    }

    @Override
    @Nullable
    public RowDigest readNext() throws IOException {
      return digests.next();
    }

    @Override
    public int estimateSizeInBytes(RowDigest digest) {
      return digest.sizeInMemory();
    }

    @Override
    public void close() throws IOException {
      source.close();
    }
  }

  private static final class Readers extends DataReaderFactory<RowDigest> {
    @Override
    public DataReader<RowDigest> constructReader(InputStream file) {
      DataInputStream in = new DataInputStream(new BufferedInputStream(file, BUFFER_BYTES));
      return new DigestReader(() -> RowDigest.read(in), in);
    }
  }

  private static final class Writers extends DataWriterFactory<RowDigest> {
    @Override
    public DataWriter<RowDigest> constructWriter(OutputStream file) {
      DataOutputStream out = new DataOutputStream(new BufferedOutputStream(file, BUFFER_BYTES));
      return new DataWriter<RowDigest>() {
        @Override
        public void writeEntry(RowDigest digest) throws IOException {
          digest.write(out);
        }

        @Override
        public void close() throws IOException {
          out.close();
        }
      };
    }
  }
}
