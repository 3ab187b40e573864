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

/** Packs and unpacks blocks in pure Java, for both formats. */
final class Blocks {
  private Blocks() {}

  static byte[] pack(Compression compression, byte[] block) throws IOException {
    switch (compression) {
      case SNAPPY:
        return pack(new SnappyCompressor(), block);
      case ZSTD:
        return pack(new ZstdCompressor(), block);
      case GZIP:
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed, 8192)) {
          out.write(block);
        }
        return packed.toByteArray();
      default:
        return block;
    }
  }

  private static byte[] pack(Compressor compressor, byte[] block) {
    byte[] packed = new byte[compressor.maxCompressedLength(block.length)];
    return Arrays.copyOf(
        packed, compressor.compress(block, 0, block.length, packed, 0, packed.length));
  }

  static byte[] unpack(Compression compression, byte[] packed) throws IOException {
    switch (compression) {
      case SNAPPY:
        byte[] block = new byte[SnappyDecompressor.getUncompressedLength(packed, 0)];
        new SnappyDecompressor().decompress(packed, 0, packed.length, block, 0, block.length);
        return block;
      case ZSTD:
        return drain(new ZstdInputStream(new ByteArrayInputStream(packed)));
      case GZIP:
        return drain(new GZIPInputStream(new ByteArrayInputStream(packed), 8192));
      default:
        return packed;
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
