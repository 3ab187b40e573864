package dev.isochron.cli.explore;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;

/** The datasets that one use of explore can see. */
interface Datasets {
  /** Those that a query can name. */
  SortedSet<String> names() throws IOException;

  /** Opens them in the order of the names, with the folder for temporary files. */
  List<QueryableDataset> open(List<String> names, Path folder) throws IOException;

  /** Every dataset once, though a table's rows may be missing. */
  List<QueryableDataset> overview(Path folder) throws IOException;
}
