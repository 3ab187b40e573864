package dev.isochron.cli.explore;

import java.io.IOException;

/** A dataset that can be queried. */
sealed interface QueryableDataset permits FileSetDataset, TableDataset {
  String name();

  /** Gives its rows to the copies, as Parquet. */
  void addTo(ParquetCopies copies) throws IOException;
}
