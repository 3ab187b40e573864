package dev.isochron.schema.text;

/** What is known of a cell besides its text. */
interface CellContext {
  /** The first call for a file reads all of it. */
  ColumnHints evidence();

  /** See {@link CellRows#isCommaSeparated}. */
  boolean isCommaSeparated();
}
