package dev.isochron.dataset.format;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Pure Java codecs for Parquet, whose own need native libraries and Hadoop's codec pools. */
final class ParquetCodecs implements CompressionCodecFactory {
  static CompressionCodecName nameOf(Compression compression) {
    return compression == Compression.NONE
        ? CompressionCodecName.UNCOMPRESSED
        : CompressionCodecName.valueOf(compression.name());
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName name) {
    return new PageCodec(name);
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName name) {
    return new PageCodec(name);
  }

  @Override
  public void release() {}

  private static final class PageCodec implements BytesInputCompressor, BytesInputDecompressor {
    private final Compression compression;

    PageCodec(CompressionCodecName name) {
      compression =
          Stream.of(Compression.values())
              .filter(known -> nameOf(known) == name)
              .findFirst()
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "The compression " + name + " is not supported"));
    }

    @Override
    public CompressionCodecName getCodecName() {
      return nameOf(compression);
    }

    @Override
    public BytesInput compress(BytesInput page) throws IOException {
      return BytesInput.from(Blocks.compress(compression, bytesOf(page)));
    }

    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
      return BytesInput.from(Blocks.decompress(compression, bytesOf(page)));
    }

    @Override
    public void decompress(ByteBuffer page, int compressedSize, ByteBuffer target, int size)
        throws IOException {
      byte[] compressed = new byte[compressedSize];
      page.get(compressed);
      target.put(Blocks.decompress(compression, compressed));
    }

    private static byte[] bytesOf(BytesInput page) throws IOException {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream(Math.toIntExact(page.size()));
      page.writeAllTo(bytes);
      return bytes.toByteArray();
    }

    @Override
    public void release() {}
  }
}
