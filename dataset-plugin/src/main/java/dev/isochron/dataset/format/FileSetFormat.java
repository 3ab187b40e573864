package dev.isochron.dataset.format;

import java.util.Locale;

/** The formats of a file set. Both hold rows as Avro describes them. */
public enum FileSetFormat {
  PARQUET,
  AVRO;

  /** The property's value, and the files' extension. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
