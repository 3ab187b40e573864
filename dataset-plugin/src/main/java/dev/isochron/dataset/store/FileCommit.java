package dev.isochron.dataset.store;

import dev.isochron.dataset.folder.Folder;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Commits a load: moves its files into their partitions, then appends the manifest that makes them
 * visible. It takes no lock. If another run appends first, it repeats its checks and tries again.
 */
public final class FileCommit {
  private static final Logger LOG = LoggerFactory.getLogger(FileCommit.class);

  private final Folder folder;
  private final FileLoadSpec spec;
  private final ManifestLog log;
  private final StagingFolder staging;
  private final LoadCleanup cleanup;

  public FileCommit(Folder folder, FileLoadSpec spec) {
    this.folder = folder;
    this.spec = spec;
    log = new ManifestLog(folder);
    staging = new StagingFolder(folder, spec.id());
    cleanup = new LoadCleanup(folder, spec.id());
  }

  /** Returns only if the load has committed. Otherwise the caller must run {@link LoadCleanup}. */
  public void commit() throws IOException {
    Map<String, ManifestEntry> staged = staging.committedFiles();
    FileSetContents contents = log.read();
    Set<Schema> schemas = ManifestEntry.schemasOf(staged.values());
    if (schemas.isEmpty()) {
      spec.schema().ifPresent(schemas::add);
    }
    Manifest intent =
        new Manifest(
            contents.number(),
            spec.id(),
            spec.layout(),
            schemas,
            staged.values(),
            Collections.emptyList());
    Manifest next = nextManifest(contents, intent);
    staging.declare(intent);
    if (schemas.isEmpty()) {
      staging.delete();
      return;
    }
    Manifest outcome;
    try {
      for (Map.Entry<String, ManifestEntry> file : staged.entrySet()) {
        folder.move(file.getKey(), file.getValue().path());
      }
      outcome = append(next, contents, intent);
    } catch (IOException | RuntimeException e) {
      // A file system can report a failure for an operation that succeeded.
      outcome = cleanup.decide(intent);
      if (!outcome.layout().isPresent()) {
        deleteUnlisted(intent, outcome);
        throw e;
      }
    }
    deleteUnlisted(intent, outcome);
  }

  private Manifest nextManifest(FileSetContents contents, Manifest intent) {
    Set<Partition> written =
        intent.added.stream().map(ManifestEntry::partition).collect(Collectors.toSet());
    List<String> replaced =
        spec.checkAgainst(contents, new LinkedHashSet<>(intent.schemas), written);
    return new Manifest(
        contents.number() + 1, spec.id(), spec.layout(), intent.schemas, intent.added, replaced);
  }

  private Manifest append(Manifest first, FileSetContents contents, Manifest intent)
      throws IOException {
    Manifest next = first;
    while (!log.append(next)) {
      List<Manifest> later = log.after(contents.number());
      if (cleanup.outcomeIn(later).isPresent()) {
        throw new IOException("The run was stopped or given up while it published its files");
      }
      later.forEach(contents::apply);
      next = nextManifest(contents, intent);
    }
    return next;
  }

  private void deleteUnlisted(Manifest intent, Manifest outcome) {
    try {
      cleanup.deleteUnlisted(intent, outcome);
    } catch (IOException e) {
      LOG.warn(
          "Dataset '{}' keeps files that no longer count, until its next run deletes them: {}",
          spec.dataset(),
          e.toString());
    }
  }
}
