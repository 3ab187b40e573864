package dev.isochron.dataset.store;

import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** One change to a file set. Task receipts, load intents and summaries use this form too. */
final class Manifest {
  /** Its position in the log, from 1. */
  final long number;

  /** The id of the load that made the change. */
  final String load;

  final List<Schema> schemas;
  final List<ManifestEntry> added;
  final List<String> removed;
  @Nullable private final FileSetLayout layout;

  /** The schemas must include those of the files. */
  Manifest(
      long number,
      String load,
      @Nullable FileSetLayout layout,
      Collection<Schema> schemas,
      Collection<ManifestEntry> added,
      List<String> removed) {
    this.number = number;
    this.load = load;
    this.layout = layout;
    this.schemas = new ArrayList<>(schemas);
    this.added = new ArrayList<>(added);
    this.removed = removed;
  }

  /** Marks the load as abandoned, so that it can no longer commit. */
  static Manifest abandoning(long number, String load) {
    return removing(number, load, Collections.emptyList());
  }

  static Manifest removing(long number, String load, List<String> removed) {
    return new Manifest(
        number, load, null, Collections.emptyList(), Collections.emptyList(), removed);
  }

  /** Present only if this manifest commits a load. */
  Optional<FileSetLayout> layout() {
    return Optional.ofNullable(layout);
  }
}
