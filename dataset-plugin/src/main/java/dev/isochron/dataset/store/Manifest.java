package dev.isochron.dataset.store;

import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** One change to a file set. A task's receipt, a load's intent and a summary have the same form. */
final class Manifest {
  private final long number;
  private final String load;
  @Nullable private final FileSetLayout layout;
  private final List<Schema> schemas;
  private final List<ManifestEntry> added;
  private final List<String> removed;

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

  /** Takes a number, so that the load can no longer commit. */
  static Manifest abandoning(long number, String load) {
    return removing(number, load, Collections.emptyList());
  }

  static Manifest removing(long number, String load, List<String> removed) {
    return new Manifest(
        number, load, null, Collections.emptyList(), Collections.emptyList(), removed);
  }

  /** Its place in the log, from 1. */
  long number() {
    return number;
  }

  /** Who made the change. */
  String load() {
    return load;
  }

  /** Only the commit of a load has one. */
  Optional<FileSetLayout> layout() {
    return Optional.ofNullable(layout);
  }

  List<Schema> schemas() {
    return schemas;
  }

  List<ManifestEntry> added() {
    return added;
  }

  List<String> removed() {
    return removed;
  }
}
