package dev.isochron.dataset.store;

import dev.isochron.dataset.folder.Folder;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The folder in which one sink's run, a load, keeps its files until it commits. The tasks and the
 * committer may be on different machines, and meet only here.
 *
 * <pre>
 * open                 exists for as long as the load may commit
 * ATTEMPT/             a task attempt's files, and its receipt once they are whole
 * tasks/TASK           the receipt of the attempt that the engine accepted
 * intent               the files that are being moved into their partitions
 * </pre>
 */
public final class StagingFolder {
  static final String LOADS = ManifestLog.HOME + "/loads";
  static final String OPEN = "open";
  private static final String INTENT = "intent";

  private final Folder folder;
  final String load;

  public StagingFolder(Folder folder, String load) {
    this.folder = folder;
    this.load = load;
  }

  private String path(String inside) {
    return LOADS + "/" + load + "/" + inside;
  }

  public void open() throws IOException {
    folder.create(path(OPEN)).close();
  }

  void requireOpen() throws IOException {
    if (!folder.exists(path(OPEN))) {
      throw new IOException(
          "The run's files are gone: it was stopped or given up, or the dataset was emptied");
    }
  }

  public void startAttempt(String attempt) throws IOException {
    requireOpen();
    folder.create(path(attempt + "/started")).close();
  }

  public boolean hasAttempt(String attempt) throws IOException {
    return folder.exists(path(attempt + "/started"));
  }

  /** Where an attempt writes the file of this name. */
  public String pathOf(String attempt, String fileName) {
    return path(attempt + "/" + fileName);
  }

  public void finishAttempt(String attempt, List<ManifestEntry> files) throws IOException {
    Set<Schema> schemas = ManifestEntry.schemasOf(files);
    writeWhole(
        attempt + "/receipt",
        new Manifest(0, attempt, null, schemas, files, Collections.emptyList()));
  }

  /** Replaces an earlier attempt at the task. Fails for one that did not finish. */
  public void commitAttempt(String attempt, String task) throws IOException {
    folder.delete(path("tasks/" + task));
    folder.move(path(attempt + "/receipt"), path("tasks/" + task));
  }

  public void abortAttempt(String attempt) throws IOException {
    folder.delete(path(attempt));
  }

  public boolean hasFiles() throws IOException {
    return !committedFiles().isEmpty();
  }

  /** The files of the accepted attempts, by their paths in this folder. */
  Map<String, ManifestEntry> committedFiles() throws IOException {
    Map<String, ManifestEntry> files = new LinkedHashMap<>();
    for (String task : folder.list(path("tasks")).keySet()) {
      Manifest receipt = ManifestFile.read(folder, path("tasks/" + task));
      receipt.added.forEach(file -> files.put(pathOf(receipt.load, file.name()), file));
    }
    return files;
  }

  /**
   * Writes the intent and then checks that the load is open. {@link #close} does the opposite, so
   * in a race at least one of them sees the other.
   */
  void declare(Manifest intent) throws IOException {
    writeWhole(INTENT, intent);
    requireOpen();
  }

  /** Stops the load from beginning to publish. Returns its intent if it has begun already. */
  Optional<Manifest> close() throws IOException {
    folder.delete(path(OPEN));
    return intent();
  }

  Optional<Manifest> intent() throws IOException {
    return folder.exists(path(INTENT))
        ? Optional.of(ManifestFile.read(folder, path(INTENT)))
        : Optional.empty();
  }

  void delete() throws IOException {
    folder.delete(LOADS + "/" + load);
  }

  private void writeWhole(String inside, Manifest manifest) throws IOException {
    ManifestFile.write(folder, path(inside + ".draft"), manifest);
    folder.move(path(inside + ".draft"), path(inside));
  }
}
