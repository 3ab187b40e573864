package dev.isochron.dataset.format;

/** How a file's blocks are compressed. Avro calls gzip's method deflate. */
public enum Compression {
  SNAPPY,
  GZIP,
  ZSTD,
  NONE
}
