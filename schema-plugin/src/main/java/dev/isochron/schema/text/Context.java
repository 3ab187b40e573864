package dev.isochron.schema.text;

/** What is known of a cell besides its text. */
interface Context {
  /** The first call for a file reads all of it. */
  Evidence evidence();

  /** See {@link CellRows#isCommaSeparated}. */
  boolean isCommaSeparated();
}
