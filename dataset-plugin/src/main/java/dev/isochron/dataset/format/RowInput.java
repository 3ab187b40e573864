package dev.isochron.dataset.format;

import dev.isochron.dataset.folder.SeekableStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Predicate;
import javax.annotation.Nullable;
import org.apache.avro.generic.GenericRecord;

/** A file that is being read. */
public interface RowInput extends Closeable {
  /** Null after the last row. */
  @Nullable
  GenericRecord next() throws IOException;

  /** Takes over the stream. Parquet reads only the columns that pass the test. */
  static RowInput open(SeekableStream file, FileSetFormat format, Predicate<String> columns)
      throws IOException {
    try {
      return format == FileSetFormat.AVRO ? AvroFiles.open(file) : ParquetFiles.open(file, columns);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }
}
