package dev.isochron.dataset.format;

import dev.isochron.dataset.folder.SeekableStream;
import java.io.IOException;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.SeekableInputStream;

/** Open streams, as the files that Parquet asks for. It opens each only once. */
final class ParquetStreams {
  private ParquetStreams() {}

  static OutputFile output(PositionOutputStream out) {
    return new OutputFile() {
      @Override
      public PositionOutputStream create(long blockSize) {
        return out;
      }

      @Override
      public PositionOutputStream createOrOverwrite(long blockSize) {
        return out;
      }

      @Override
      public boolean supportsBlockSize() {
        return false;
      }

      @Override
      public long defaultBlockSize() {
        return 0;
      }
    };
  }

  static InputFile input(SeekableStream file) {
    SeekableInputStream stream =
        new DelegatingSeekableInputStream(file) {
          @Override
          public long getPos() throws IOException {
            return file.position();
          }

          @Override
          public void seek(long position) throws IOException {
            file.seek(position);
          }
        };
    return new InputFile() {
      @Override
      public long getLength() {
        return file.length();
      }

      @Override
      public SeekableInputStream newStream() {
        return stream;
      }

      @Override
      public String toString() {
        return "the file";
      }
    };
  }
}
