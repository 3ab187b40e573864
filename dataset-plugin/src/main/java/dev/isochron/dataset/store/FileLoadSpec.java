package dev.isochron.dataset.store;

import dev.isochron.dataset.format.Compression;
import dev.isochron.dataset.schema.DatasetProperty;
import dev.isochron.dataset.schema.SchemaUnion;
import dev.isochron.fault.FaultException;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.Serializable;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.UUID;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** What one sink's run is to write. It travels to the tasks, and is never stored. */
public final class FileLoadSpec implements Serializable {
  private final FileSetLayout layout;
  private final Compression compression;
  private final OnExisting onExisting;
  private final String run;
  private final String id;
  private final Instant runTime;
  @Nullable private final Schema schema;

  public FileLoadSpec(
      FileSetLayout layout,
      Compression compression,
      OnExisting onExisting,
      String run,
      Instant runTime,
      @Nullable Schema schema) {

    this.layout = layout;
    this.compression = compression;
    this.onExisting = onExisting;
    this.run = run;
    this.id = run + "." + UUID.randomUUID().toString().substring(0, 8);
    this.runTime = runTime;
    this.schema = schema;
  }

  public String dataset() {
    return layout.dataset();
  }

  public FileSetLayout layout() {
    return layout;
  }

  public Compression compression() {
    return compression;
  }

  /** The id of the pipeline's run, plus a random suffix for this sink. */
  public String id() {
    return id;
  }

  public Instant runTime() {
    return runTime;
  }

  /** Empty if the input's schema is unknown until the records arrive. */
  public Optional<Schema> schema() {
    return Optional.ofNullable(schema);
  }

  public String fileName(String task, int number) {
    return "part-" + id + "-" + task + "-" + number + "." + layout.format().label();
  }

  public boolean wrote(ManifestEntry file) {
    return file.name().startsWith("part-" + id + "-");
  }

  /** Makes the checks of the commit, as far as they can be made before any row is seen. */
  public void checkAgainst(FileSetContents contents) {
    checkAgainst(
        contents,
        schema == null ? Collections.emptySet() : Collections.singleton(schema),
        layout.partitionBy().isPresent()
            ? Collections.emptySet()
            : Collections.singleton(Partition.of(runTime, layout.grain())));
  }

  /** Returns the paths that the load replaces. Throws a {@link FaultException} if it conflicts. */
  List<String> checkAgainst(FileSetContents contents, Set<Schema> schemas, Set<Partition> written) {
    contents.layout().ifPresent(this::requireSame);
    List<Schema> all = contents.schemas();
    all.addAll(schemas);
    if (!all.isEmpty()) {
      SchemaUnion.of(dataset(), all);
    }
    SortedMap<Partition, List<ManifestEntry>> existing = contents.partitions();
    existing.keySet().retainAll(onExisting == OnExisting.APPEND ? Collections.emptySet() : written);
    // Another sink of the same run must not undo this one.
    existing
        .values()
        .forEach(files -> files.removeIf(file -> file.name().startsWith("part-" + run + ".")));
    existing.values().removeIf(List::isEmpty);
    if (onExisting == OnExisting.FAIL && !existing.isEmpty()) {
      String others =
          existing.size() == 1
              ? ""
              : ", and " + (existing.size() - 1) + " more that this run writes";
      throw fault(
          "already has the partition " + existing.firstKey() + others,
          "Set onExisting to replace or append.",
          DatasetProperty.ON_EXISTING);
    }
    return existing.values().stream()
        .flatMap(List::stream)
        .map(ManifestEntry::path)
        .collect(Collectors.toList());
  }

  private void requireSame(FileSetLayout stored) {
    if (stored.format() != layout.format()) {
      throw fault(
          "holds " + stored.format().label() + " files",
          "Set format to " + stored.format().label() + ", or write to a new dataset.",
          DatasetProperty.FORMAT);
    }
    if (!stored.partitioning().equals(layout.partitioning())) {
      throw fault(
          "is partitioned by " + stored.partitioning() + ", not by " + layout.partitioning(),
          "Change partitionBy, or write to a new dataset.",
          DatasetProperty.PARTITION_BY);
    }
  }

  private FaultException fault(String problem, String remedy, String property) {
    return new FaultException("Dataset '" + dataset() + "' " + problem + ".", remedy, property);
  }
}
