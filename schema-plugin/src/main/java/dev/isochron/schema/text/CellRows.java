package dev.isochron.schema.text;

import dev.isochron.schema.file.FileLocation;
import java.io.IOException;
import javax.annotation.Nullable;

/** A text file's rows, cut into cells. Titles, headers and blank rows are left out. */
interface CellRows {
  /** The cells by the definition's fields, null where one is empty. Null after the last row. */
  @Nullable
  String[] next() throws IOException;

  /** Where the row last given begins. */
  FileLocation place();

  /** Whether it is a CSV in the strict sense, in which 1.234 has a decimal point. */
  boolean isCommaSeparated();
}
