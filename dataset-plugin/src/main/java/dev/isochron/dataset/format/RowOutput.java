package dev.isochron.dataset.format;

import dev.isochron.dataset.folder.Folder;
import java.io.Closeable;
import java.io.IOException;
import org.apache.avro.generic.GenericRecord;

/** A file that is being written. */
public interface RowOutput extends Closeable {
  void write(GenericRecord row) throws IOException;

  /** The bytes so far, without those that are still buffered. Exact once it is closed. */
  long size();

  static RowOutput create(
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
}
