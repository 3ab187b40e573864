package dev.isochron.dataset.write;

import com.fasterxml.sort.DataWriter;
import com.fasterxml.sort.IterableSorterException;
import com.fasterxml.sort.IteratingSorter;
import com.fasterxml.sort.SortConfig;
import dev.isochron.dataset.folder.LocalFolder;
import dev.isochron.dataset.store.Partition;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.IntFunction;
import javax.annotation.Nullable;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** Keeps rows on the local disk, and gives them back grouped by partition and schema. */
final class Spool implements Closeable {
  /** Takes one row back. */
  interface Receiver {
    void accept(int schema, Instant time, GenericRecord row) throws IOException;
  }

  private final long memoryBytes;
  private final Map<Integer, GenericDatumWriter<GenericRecord>> writers = new HashMap<>();
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private final BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(buffer, null);
  @Nullable private Path folder;
  @Nullable private DataWriter<SpooledRow> unsorted;

  Spool(long memoryBytes) {
    this.memoryBytes = memoryBytes;
  }

  void add(Partition partition, int schema, Instant time, GenericRecord row) throws IOException {
    if (unsorted == null) {
      folder = Files.createTempDirectory("isochron-spool-");
      unsorted =
          new SpooledRow.Writers()
              .constructWriter(Files.newOutputStream(folder.resolve("unsorted")));
    }
    buffer.reset();
    writers
        .computeIfAbsent(schema, number -> new GenericDatumWriter<>(row.getSchema()))
        .write(row, encoder);
    encoder.flush();
    unsorted.writeEntry(
        new SpooledRow(partition.epochSecond(), schema, time, buffer.toByteArray()));
  }

  void drain(IntFunction<Schema> schemas, Receiver receiver) throws IOException {
    if (unsorted == null || folder == null) {
      return;
    }
    unsorted.close();
    Path directory = folder;
    SortConfig config =
        new SortConfig()
            .withMaxMemoryUsage(memoryBytes)
            .withTempFileProvider(() -> Files.createTempFile(directory, "", "").toFile());
    Map<Integer, GenericDatumReader<GenericRecord>> readers = new HashMap<>();
    BinaryDecoder decoder = null;
    try (InputStream in = Files.newInputStream(directory.resolve("unsorted"));
        IteratingSorter<SpooledRow> sorter =
            new IteratingSorter<>(
                config, new SpooledRow.Readers(), new SpooledRow.Writers(), SpooledRow.BY_FILE)) {
      for (Iterator<SpooledRow> rows = sorter.sort(new SpooledRow.Readers().constructReader(in));
          rows.hasNext(); ) {
        SpooledRow row = rows.next();
        decoder = DecoderFactory.get().binaryDecoder(row.bytes, decoder);
        receiver.accept(
            row.schema,
            row.time,
            readers
                .computeIfAbsent(
                    row.schema, number -> new GenericDatumReader<>(schemas.apply(number)))
                .read(null, decoder));
      }
    } catch (IterableSorterException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      if (unsorted != null) {
        unsorted.close();
      }
    } finally {
      if (folder != null) {
        new LocalFolder(folder).delete("");
      }
    }
  }
}
