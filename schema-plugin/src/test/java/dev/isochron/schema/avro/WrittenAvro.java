package dev.isochron.schema.avro;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;

/** Container files from Avro's own writer. JSON is written with single quotes. */
final class WrittenAvro {
  private WrittenAvro() {}

  static String record(String fields) {
    return ("{'type':'record','name':'Row','fields':[" + fields + "]}").replace('\'', '"');
  }

  static String field(String name, String type) {
    return "{'name':'" + name + "','type':" + type + "}";
  }

  static String logical(String type, String logical) {
    return "{'type':'" + type + "','logicalType':'" + logical + "'}";
  }

  /** The rows are in Avro's JSON encoding, and each gets a block. */
  static byte[] file(String fields, String codec, String... rows) throws IOException {
    Schema schema = new Schema.Parser().parse(record(fields));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      writer.setCodec(CodecFactory.fromString(codec)).create(schema, bytes, new byte[16]);
      for (String row : rows) {
        writer.append(
            new GenericDatumReader<>(schema)
                .read(null, DecoderFactory.get().jsonDecoder(schema, row.replace('\'', '"'))));
        writer.sync();
      }
    }
    return bytes.toByteArray();
  }

  /** Of one record, whose bytes nothing checks. */
  static byte[] encoded(String fields, String codec, byte[] row) throws IOException {
    Schema schema = new Schema.Parser().parse(record(fields));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      writer
          .setCodec(CodecFactory.fromString(codec))
          .create(schema, bytes)
          .appendEncoded(ByteBuffer.wrap(row));
    }
    return bytes.toByteArray();
  }
}
