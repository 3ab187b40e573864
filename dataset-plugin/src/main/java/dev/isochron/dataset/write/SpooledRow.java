package dev.isochron.dataset.write;

import com.fasterxml.sort.DataReader;
import com.fasterxml.sort.DataReaderFactory;
import com.fasterxml.sort.DataWriter;
import com.fasterxml.sort.DataWriterFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Comparator;
import javax.annotation.Nullable;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** A row on the local disk, in Avro's binary form. */
final class SpooledRow {
  static final Comparator<SpooledRow> BY_FILE =
      Comparator.<SpooledRow>comparingLong(row -> row.partition)
          .thenComparingInt(row -> row.schema);

  private static final int BUFFER_BYTES = 1 << 16;

  /** Of this object, its instant and its array, on the heap. */
  private static final int OVERHEAD_BYTES = 96;

  final long partition;
  final int schema;
  final Instant time;
  final byte[] bytes;

  SpooledRow(long partition, int schema, Instant time, byte[] bytes) {
    this.partition = partition;
    this.schema = schema;
    this.time = time;
    this.bytes = bytes;
  }

  static final class Writers extends DataWriterFactory<SpooledRow> {
    @Override
    public DataWriter<SpooledRow> constructWriter(OutputStream file) {
      BinaryEncoder out =
          new EncoderFactory().configureBufferSize(BUFFER_BYTES).binaryEncoder(file, null);
      return new DataWriter<SpooledRow>() {
        @Override
        public void writeEntry(SpooledRow row) throws IOException {
          out.writeLong(row.partition);
          out.writeInt(row.schema);
          out.writeLong(row.time.getEpochSecond());
          out.writeInt(row.time.getNano());
          out.writeBytes(row.bytes);
        }

        @Override
        public void close() throws IOException {
          try {
            out.flush();
          } finally {
            file.close();
          }
        }
      };
    }
  }

  static final class Readers extends DataReaderFactory<SpooledRow> {
    @Override
    public DataReader<SpooledRow> constructReader(InputStream file) {
      BinaryDecoder in =
          new DecoderFactory().configureDecoderBufferSize(BUFFER_BYTES).binaryDecoder(file, null);
      return new DataReader<SpooledRow>() {
        @Override
        @Nullable
        public SpooledRow readNext() throws IOException {
          return in.isEnd()
              ? null
              : new SpooledRow(
                  in.readLong(),
                  in.readInt(),
                  Instant.ofEpochSecond(in.readLong(), in.readInt()),
                  in.readBytes(null).array());
        }

        @Override
        public int estimateSizeInBytes(SpooledRow row) {
          return OVERHEAD_BYTES + row.bytes.length;
        }

        @Override
        public void close() throws IOException {
          file.close();
        }
      };
    }
  }
}
