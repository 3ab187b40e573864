package dev.isochron.dataset.format;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Parquet's codecs, without the native libraries and Hadoop's pools that its own need. */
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
      return BytesInput.from(Blocks.pack(compression, bytesOf(page)));
    }

    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
      return BytesInput.from(Blocks.unpack(compression, bytesOf(page)));
    }

    @Override
    public void decompress(ByteBuffer page, int packedSize, ByteBuffer target, int size)
        throws IOException {
      byte[] packed = new byte[packedSize];
      page.get(packed);
      target.put(Blocks.unpack(compression, packed));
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
