package dev.isochron.cli.explore;

import dev.isochron.dataset.folder.Folder;
import dev.isochron.dataset.folder.LocalFolder;
import dev.isochron.dataset.format.FileSetFormat;
import dev.isochron.dataset.read.FileRecords;
import dev.isochron.dataset.read.TimeRange;
import dev.isochron.dataset.store.FileSetContents;
import dev.isochron.dataset.store.FileSetLayout;
import dev.isochron.dataset.store.ManifestEntry;
import dev.isochron.dataset.store.Partition;
import dev.isochron.values.TimeGrain;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * A time-partitioned file set.
 *
 * @param foreign the registered partitions that other sinks wrote: each one's path, by its keys
 */
record FileSetDataset(
    String name,
    Path folder,
    FileSetContents contents,
    SortedMap<Partition, List<ManifestEntry>> partitions,
    SortedMap<String, String> foreign)
    implements QueryableDataset {
  FileSetDataset named(String other) {
    return new FileSetDataset(other, folder, contents, partitions, foreign);
  }

  @Override
  public void addTo(ParquetCopies copies) throws IOException {
    Folder files = new LocalFolder(folder);
    // So that it has the fields of every run, even of one whose rows are gone.
    for (Schema schema : contents.schemas()) {
      copies.write(
          Partition.of(Instant.EPOCH, TimeGrain.YEAR).path(),
          ParquetCopies.queryable(schema),
          () -> null);
    }
    for (ManifestEntry file : partitions.values().stream().flatMap(List::stream).toList()) {
      Schema schema = ParquetCopies.queryable(file.schema());
      FileSetLayout layout = contents.layout().orElseThrow();
      if (layout.format() == FileSetFormat.PARQUET && schema.equals(file.schema())) {
        FileRecords.open(files, name, file).close();
        copies.link(file.partition().path(), schema, folder.resolve(file.path()));
      } else {
        try (FileRecords records =
            new FileRecords(files, name, layout, file, schema, TimeRange.ALL)) {
          copies.write(file.partition().path(), schema, records::next);
        }
      }
    }
    for (Map.Entry<String, String> partition : foreign.entrySet()) {
      ForeignFiles.copy(name, partition.getKey(), folder.resolve(partition.getValue()), copies);
    }
  }
}
