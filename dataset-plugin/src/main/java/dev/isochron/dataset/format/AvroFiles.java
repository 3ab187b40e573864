package dev.isochron.dataset.format;

import java.io.IOException;
import java.io.InputStream;
import javax.annotation.Nullable;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** Avro's container files. */
final class AvroFiles {
  static {
    AvroCodec.register();
  }

  private AvroFiles() {}

  static RowOutput create(CountingOutput out, Schema schema, Compression compression)
      throws IOException {
    DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema));
    writer.setCodec(AvroCodec.factory(compression));
    // Otherwise Hive shifts timestamps by its zone, and old dates by its calendar.
    writer.setMeta("writer.time.zone", "UTC").setMeta("writer.proleptic", "true");
    writer.create(schema, out);
    return new RowOutput() {
      @Override
      public void write(GenericRecord row) throws IOException {
        writer.append(row);
      }

      @Override
      public long size() {
        return out.getPos();
      }

      @Override
      public void close() throws IOException {
        writer.close();
      }
    };
  }

  static RowInput open(InputStream file) throws IOException {
    DataFileStream<GenericRecord> rows = new DataFileStream<>(file, new GenericDatumReader<>());
    return new RowInput() {
      @Override
      @Nullable
      public GenericRecord next() {
        return rows.hasNext() ? rows.next() : null;
      }

      @Override
      public void close() throws IOException {
        rows.close();
      }
    };
  }
}
