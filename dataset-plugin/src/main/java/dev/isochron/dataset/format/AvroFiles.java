package dev.isochron.dataset.format;

import java.io.IOException;
import java.io.InputStream;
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
    return new RowOutput(out, writer::append, writer);
  }

  static RowInput open(InputStream file) throws IOException {
    DataFileStream<GenericRecord> rows = new DataFileStream<>(file, new GenericDatumReader<>());
    return new RowInput(file, () -> rows.hasNext() ? rows.next() : null, rows);
  }
}
