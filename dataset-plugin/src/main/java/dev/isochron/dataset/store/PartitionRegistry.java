package dev.isochron.dataset.store;

import dev.isochron.dataset.folder.Folder;
import dev.isochron.values.Kind;
import io.cdap.cdap.api.dataset.lib.PartitionDetail;
import io.cdap.cdap.api.dataset.lib.PartitionKey;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Keeps CDAP's list of a file set's partitions in step with the manifests. The manifests are
 * authoritative, because only they are written while a failure can still fail the run. An instance
 * is used within one transaction.
 */
@SuppressWarnings("deprecation") // as all of CDAP's datasets are; an import would warn too
public final class PartitionRegistry {

  /** Well within the 30 seconds that CDAP gives a transaction. */
  private static final Duration TIME_LIMIT = Duration.ofSeconds(15);

  private final long start = System.nanoTime();
  private final io.cdap.cdap.api.dataset.lib.PartitionedFileSet fileSet;
  private final ManifestLog log;
  private final Map<PartitionKey, PartitionDetail> registered = new HashMap<>();
  private final FileSetContents contents;
  private final SortedMap<Partition, List<ManifestEntry>> partitions;
  private final List<String> dropped = new ArrayList<>();

  public PartitionRegistry(io.cdap.cdap.api.dataset.lib.PartitionedFileSet fileSet, Folder folder)
      throws IOException {
    this.fileSet = fileSet;
    log = new ManifestLog(folder);
    // In this order, since a partition is registered only after its manifest is written.
    fileSet
        .getPartitions(null)
        .forEach(partition -> registered.put(partition.getPartitionKey(), partition));
    contents = log.read();
    partitions = contents.partitions();
    for (Partition partition : new ArrayList<>(partitions.keySet())) {
      List<ManifestEntry> files = filesOf(partition);
      // CDAP's dropPartition deletes the files. After a missed registration they would still exist.
      if (!registered.containsKey(keyOf(partition)) && ManifestEntry.areAllGone(files, folder)) {
        files.forEach(file -> dropped.add(file.path()));
        partitions.remove(partition);
      }
    }
  }

  private List<ManifestEntry> filesOf(Partition partition) {
    return partitions.getOrDefault(partition, Collections.emptyList());
  }

  private static PartitionKey keyOf(Partition partition) {
    PartitionKey.Builder key = PartitionKey.builder();
    partition.keys().forEach(key::addIntField);
    return key.build();
  }

  /** The contents by the manifests, which still list the {@link #dropped} files. */
  public FileSetContents contents() {
    return contents;
  }

  /** The paths of the files in partitions that were dropped through CDAP. */
  public List<String> dropped() {
    return dropped;
  }

  /** Removes the {@link #dropped} files from the manifests, and returns the remaining contents. */
  public FileSetContents forgetDropped() throws IOException {
    if (dropped.isEmpty()) {
      return contents;
    }
    log.forget(dropped);
    return log.read();
  }

  /** The paths of partitions that other programs added, by their keys in the form year=2024/... */
  public SortedMap<String, String> foreign() {
    Set<String> ours =
        partitions.keySet().stream().map(Partition::path).collect(Collectors.toSet());
    SortedMap<String, String> foreign = new TreeMap<>();
    registered.forEach(
        (key, partition) -> {
          if (!ours.contains(partition.getRelativePath())) {
            foreign.put(
                Partition.KEYS.stream()
                    .map(name -> name + "=" + key.getField(name))
                    .collect(Collectors.joining("/")),
                partition.getRelativePath());
          }
        });
    return foreign;
  }

  /** The partitions that CDAP lacks, or has with old metadata. */
  public SortedSet<Partition> missed() {
    return partitions.keySet().stream()
        .filter(this::isMissed)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private boolean isMissed(Partition partition) {
    PartitionDetail known = registered.get(keyOf(partition));
    return known == null
        || (known.getRelativePath().equals(partition.path())
            && !known
                .getMetadata()
                .asMap()
                .entrySet()
                .containsAll(metadataOf(partition).entrySet()));
  }

  /** Registers the missed partitions that pass the test. Returns how many it had no time for. */
  public int register(Predicate<Partition> test) {
    List<Partition> wanted = missed().stream().filter(test).collect(Collectors.toList());
    int done = 0;
    for (Partition partition : wanted) {
      PartitionKey key = keyOf(partition);
      if (registered.containsKey(key)) {
        fileSet.setMetadata(key, metadataOf(partition));
      } else {
        fileSet.addPartition(key, partition.path(), metadataOf(partition));
      }
      done++;
      if (System.nanoTime() - start > TIME_LIMIT.toNanos()) {
        break;
      }
    }
    return wanted.size() - done;
  }

  private Map<String, String> metadataOf(Partition partition) {
    RowStatistics statistics = RowStatistics.of(filesOf(partition));
    Map<String, String> metadata = new HashMap<>();
    metadata.put("rows", Long.toString(statistics.rows()));
    metadata.put("leastTime", Kind.INSTANT.format(statistics.least()));
    metadata.put("greatestTime", Kind.INSTANT.format(statistics.greatest()));
    return metadata;
  }
}
