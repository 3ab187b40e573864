package dev.isochron.cli.explore;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.dataset.folder.Folder;
import dev.isochron.dataset.folder.LocalFolder;
import dev.isochron.dataset.store.FileSetContents;
import dev.isochron.dataset.store.FileSetLayout;
import dev.isochron.dataset.store.ManifestEntry;
import dev.isochron.dataset.store.ManifestLog;
import dev.isochron.dataset.store.Partition;
import dev.isochron.fault.MessageText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** One file set outside any CDAP, known by its manifests alone. */
final class CopiedFileSet implements Datasets {
  private final FileSetDataset fileSet;
  private final List<Partition> missing = new ArrayList<>();
  private final boolean skipsMissing;
  private final Consumer<String> warnings;

  CopiedFileSet(Path path, boolean skipsMissing, Consumer<String> warnings) throws IOException {
    this.skipsMissing = skipsMissing;
    this.warnings = warnings;
    if (!Files.isDirectory(path.resolve(ManifestLog.HOME))) {
      throw new CliException(
          "--path "
              + path
              + (Files.isDirectory(path)
                  ? " has no "
                      + ManifestLog.HOME
                      + " folder, which says what is in a file set. Name the file set's own folder, copied whole."
                  : " is not a folder."));
    }
    Path folder = path.toRealPath();
    Folder files = new LocalFolder(folder);
    FileSetContents contents;
    try {
      contents = new ManifestLog(files).read();
    } catch (IOException e) {
      throw new CliException(
          "Could not read the file set at "
              + path
              + ": "
              + MessageText.message(String.valueOf(e.getMessage())),
          e);
    }
    SortedMap<Partition, List<ManifestEntry>> partitions = contents.partitions();
    for (Map.Entry<Partition, List<ManifestEntry>> partition : contents.partitions().entrySet()) {
      if (ManifestEntry.areAllGone(partition.getValue(), files)) {
        missing.add(partition.getKey());
        partitions.remove(partition.getKey());
      }
    }
    fileSet =
        new FileSetDataset(
            String.valueOf(folder.getFileName()), folder, contents, partitions, new TreeMap<>());
  }

  /** The folder's name, and the name that the dataset had in CDAP. */
  @Override
  public SortedSet<String> names() {
    SortedSet<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.add(fileSet.name());
    fileSet.contents().layout().map(FileSetLayout::dataset).ifPresent(names::add);
    return names;
  }

  @Override
  public List<QueryableDataset> open(List<String> names, Path folder) {
    if (!missing.isEmpty() && !skipsMissing) {
      throw new CliException(
          "The file set '%s' has no files for %d of its partitions, the first of them %s. Copy it whole, or give --skip-missing-partitions if they were dropped."
              .formatted(fileSet.name(), missing.size(), missing.get(0)));
    }
    warnOfMissing();
    return names.stream().<QueryableDataset>map(fileSet::named).toList();
  }

  @Override
  public List<QueryableDataset> overview(Path folder) {
    warnOfMissing();
    return List.of(fileSet);
  }

  private void warnOfMissing() {
    missing.forEach(
        partition ->
            warnings.accept(
                "The partition " + partition + " was dropped or not copied, and is left out."));
  }
}
