package dev.isochron.cli.explore;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.dataset.store.FileSetLayout;
import dev.isochron.dataset.store.RowStatistics;
import dev.isochron.values.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** Datasets as rows: one for each partition, and one for a dataset that has none. */
final class DatasetList {
  private static final List<String> COLUMNS =
      List.of(
          "dataset", "kind", "partitioned_by", "partition", "rows", "least_time", "greatest_time");

  private final RowPrinter printer;

  DatasetList(RowPrinter printer) {
    this.printer = printer;
  }

  void print(List<QueryableDataset> datasets) {
    printer.begin(COLUMNS);
    for (QueryableDataset dataset : datasets) {
      if (dataset instanceof FileSetDataset fileSet) {
        print(fileSet);
      } else {
        row(dataset.name(), "table");
      }
    }
    printer.end();
  }

  private void print(FileSetDataset fileSet) {
    Optional<FileSetLayout> layout = fileSet.contents().layout();
    String kind = layout.map(known -> known.format().label()).orElse("file set");
    String by = layout.map(FileSetLayout::partitioning).orElse(null);
    for (var partition : fileSet.partitions().entrySet()) {
      RowStatistics statistics = RowStatistics.of(partition.getValue());
      String least = Kind.INSTANT.format(statistics.least());
      String greatest = Kind.INSTANT.format(statistics.greatest());
      row(fileSet.name(), kind, by, partition.getKey().path(), statistics.rows(), least, greatest);
    }
    fileSet.foreign().keySet().forEach(keys -> row(fileSet.name(), kind, null, keys));
    if (fileSet.partitions().isEmpty() && fileSet.foreign().isEmpty()) {
      row(fileSet.name(), kind, by);
    }
  }

  /** The columns that are left are NULL. */
  private void row(@Nullable Object... values) {
    printer.row(
        CdapClient.JSON.valueToTree(Arrays.copyOf(values, COLUMNS.size())).valueStream().toList());
  }
}
