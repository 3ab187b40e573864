package dev.isochron.dataset.format;

import io.airlift.compress.Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Compresses and decompresses blocks in pure Java, for Avro and Parquet. */
final class Blocks {
  private Blocks() {}

  static byte[] compress(Compression compression, byte[] block) throws IOException {
    switch (compression) {
      case SNAPPY:
        return compress(new SnappyCompressor(), block);
      case ZSTD:
        return compress(new ZstdCompressor(), block);
      case GZIP:
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(compressed, 8192)) {
          out.write(block);
        }
        return compressed.toByteArray();
      default:
        return block;
    }
  }

  private static byte[] compress(Compressor compressor, byte[] block) {
    byte[] compressed = new byte[compressor.maxCompressedLength(block.length)];
    return Arrays.copyOf(
        compressed, compressor.compress(block, 0, block.length, compressed, 0, compressed.length));
  }

  static byte[] decompress(Compression compression, byte[] compressed) throws IOException {
    switch (compression) {
      case SNAPPY:
        byte[] block = new byte[SnappyDecompressor.getUncompressedLength(compressed, 0)];
        new SnappyDecompressor()
            .decompress(compressed, 0, compressed.length, block, 0, block.length);
        return block;
      case ZSTD:
        return drain(new ZstdInputStream(new ByteArrayInputStream(compressed)));
      case GZIP:
        return drain(new GZIPInputStream(new ByteArrayInputStream(compressed), 8192));
      default:
        return compressed;
    }
  }

  private static byte[] drain(InputStream stream) throws IOException {
    try (InputStream in = stream) {
      ByteArrayOutputStream all = new ByteArrayOutputStream();
      byte[] buffer = new byte[8192];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        all.write(buffer, 0, count);
      }
      return all.toByteArray();
    }
  }
}
