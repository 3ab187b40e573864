package dev.isochron.dataset.store;

import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** What a file set holds after some number of manifests. */
public final class FileSetContents {
  private final Set<Schema> schemas = new LinkedHashSet<>();
  private final Map<String, ManifestEntry> files = new LinkedHashMap<>();
  private long number;
  @Nullable private FileSetLayout layout;

  FileSetContents() {}

  void apply(Manifest change) {
    number = change.number;
    layout = change.layout().orElse(layout);
    schemas.addAll(change.schemas);
    change.removed.forEach(files::remove);
    change.added.forEach(file -> files.put(file.path(), file));
  }

  /** A single manifest that is equivalent to all those applied so far. */
  Manifest summary() {
    return new Manifest(
        number, "summary", layout, schemas, files.values(), Collections.emptyList());
  }

  /** The number of the last manifest, or zero if there is none. */
  public long number() {
    return number;
  }

  /** Empty until a run has committed. */
  public Optional<FileSetLayout> layout() {
    return Optional.ofNullable(layout);
  }

  /** Every schema that was ever written, oldest first. */
  public List<Schema> schemas() {
    return new ArrayList<>(schemas);
  }

  public Collection<ManifestEntry> files() {
    return Collections.unmodifiableCollection(files.values());
  }

  public SortedMap<Partition, List<ManifestEntry>> partitions() {
    return files.values().stream()
        .collect(
            Collectors.groupingBy(ManifestEntry::partition, TreeMap::new, Collectors.toList()));
  }
}
