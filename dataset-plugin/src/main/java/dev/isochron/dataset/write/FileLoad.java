package dev.isochron.dataset.write;

import dev.isochron.dataset.folder.Folder;
import dev.isochron.dataset.store.FileCommit;
import dev.isochron.dataset.store.FileLoadSpec;
import dev.isochron.dataset.store.LoadCleanup;
import dev.isochron.dataset.store.ManifestLog;
import dev.isochron.dataset.store.StagingFolder;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/** The steps of a load that run once, outside its tasks. */
public final class FileLoad {
  private static final String OWN_TASK = "empty";

  private final Folder folder;
  private final FileLoadSpec spec;

  public FileLoad(Folder folder, FileLoadSpec spec) {
    this.folder = folder;
    this.spec = spec;
  }

  public void begin() throws IOException {
    LoadCleanup.sweep(folder, Instant.now());
    new StagingFolder(folder, spec.id()).open();
  }

  public void publish() throws IOException {
    StagingFolder staging = new StagingFolder(folder, spec.id());
    // A run with no rows still writes its partition: it may replace one, or a job may wait for it.
    if (!spec.layout().partitionBy().isPresent() && !staging.hasFiles()) {
      Optional<Schema> schema =
          spec.schema().isPresent()
              ? spec.schema()
              : new ManifestLog(folder).read().schemas().stream().reduce((older, newer) -> newer);
      if (schema.isPresent()) {
        try (TaskWriter writer = new TaskWriter(folder, spec, OWN_TASK, OWN_TASK)) {
          writer.writeEmptyFile(schema.get());
          writer.finish();
        }
        staging.commitAttempt(OWN_TASK, OWN_TASK);
      }
    }
    new FileCommit(folder, spec).commit();
  }

  /** Harmless after a commit. CDAP calls it then if another sink fails. */
  public void abort() throws IOException {
    new LoadCleanup(folder, spec.id()).end();
  }
}
