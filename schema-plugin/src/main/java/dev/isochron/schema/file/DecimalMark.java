package dev.isochron.schema.file;

/** What stands between a number's whole part and its fraction. */
public enum DecimalMark {
  POINT,
  COMMA
}
