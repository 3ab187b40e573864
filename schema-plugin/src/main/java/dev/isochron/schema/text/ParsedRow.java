package dev.isochron.schema.text;

import java.util.ArrayList;
import java.util.List;

/** One row of a delimited file, as its parser fills it. */
final class ParsedRow {
  /** Null where the file says NULL. */
  final List<String> cells = new ArrayList<>();

  /** Whether it has nothing but delimiters and spaces. Quotes are something. */
  boolean isBlank = true;

  /** Whether a cell is an unquoted \N, which is how databases write NULL. */
  boolean hasBackslashN;

  /** Whether a cell is an unquoted NULL. */
  boolean hasNullWord;
}
