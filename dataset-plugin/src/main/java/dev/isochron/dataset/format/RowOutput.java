package dev.isochron.dataset.format;

import dev.isochron.dataset.folder.Folder;
import java.io.Closeable;
import java.io.IOException;
import org.apache.avro.generic.GenericRecord;

/** A file that is being written. */
public final class RowOutput implements Closeable {
  interface Appender {
    void append(GenericRecord row) throws IOException;
  }

  private final CountingOutput file;
  private final Appender appender;
  private final Closeable writer;

  RowOutput(CountingOutput file, Appender appender, Closeable writer) {
    this.file = file;
    this.appender = appender;
    this.writer = writer;
  }

  public static RowOutput create(
      Folder folder, String path, FileSetFormat format, Compression compression, RecordEncoder rows)
      throws IOException {
    CountingOutput out = new CountingOutput(folder.create(path));
    try {
      return format == FileSetFormat.AVRO
          ? AvroFiles.create(out, rows.stored(), compression)
          : ParquetFiles.create(out, rows, compression);
    } catch (IOException | RuntimeException e) {
      out.close();
      throw e;
    }
  }

  public void write(GenericRecord row) throws IOException {
    appender.append(row);
  }

  /** The bytes so far, without those that are still buffered. Exact once it is closed. */
  public long size() {
    return file.getPos();
  }

  @Override
  public void close() throws IOException {
    try {
      writer.close();
    } finally {
      file.close();
    }
  }
}
