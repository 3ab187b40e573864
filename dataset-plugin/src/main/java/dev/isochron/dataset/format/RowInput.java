package dev.isochron.dataset.format;

import dev.isochron.dataset.folder.SeekableStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Predicate;
import javax.annotation.Nullable;
import org.apache.avro.generic.GenericRecord;

/** A file that is being read. */
public final class RowInput implements Closeable {
  interface Source {
    @Nullable
    GenericRecord read() throws IOException;
  }

  private final InputStream file;
  private final Source source;
  private final Closeable reader;

  RowInput(InputStream file, Source source, Closeable reader) {
    this.file = file;
    this.source = source;
    this.reader = reader;
  }

  /** Takes over the stream. Parquet reads only the columns that pass the test. */
  public static RowInput open(SeekableStream file, FileSetFormat format, Predicate<String> columns)
      throws IOException {
    try {
      return format == FileSetFormat.AVRO ? AvroFiles.open(file) : ParquetFiles.open(file, columns);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** Null after the last row. */
  @Nullable
  public GenericRecord next() throws IOException {
    return source.read();
  }

  @Override
  public void close() throws IOException {
    try {
      reader.close();
    } finally {
      file.close();
    }
  }
}
