package dev.isochron.dataset.store;

import dev.isochron.dataset.folder.Folder;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Cleans up after any load, at any stage, so that only files in the manifests remain. */
public final class LoadCleanup {
  private static final Logger LOG = LoggerFactory.getLogger(LoadCleanup.class);

  /** A dead load looks like a slow one. If a slow one is cleaned up, it fails without harm. */
  private static final Duration WRITING_LIMIT = Duration.ofDays(7);

  private static final Duration PUBLISHING_LIMIT = Duration.ofHours(1);

  private final Folder folder;
  private final ManifestLog log;
  private final StagingFolder staging;

  public LoadCleanup(Folder folder, String load) {
    this.folder = folder;
    this.log = new ManifestLog(folder);
    this.staging = new StagingFolder(folder, load);
  }

  /** Undoes the load, unless it has committed. Safe to repeat, and while the load still runs. */
  public void end() throws IOException {
    Optional<Manifest> intent = staging.close();
    if (intent.isPresent()) {
      deleteUnlisted(intent.get(), decide(intent.get()));
    } else {
      staging.delete();
    }
  }

  /** Returns the load's commit, or else appends a manifest that prevents one. */
  Manifest decide(Manifest intent) throws IOException {
    while (true) {
      List<Manifest> later = log.after(intent.number);
      Optional<Manifest> outcome = outcomeIn(later);
      if (outcome.isPresent()) {
        return outcome.get();
      }
      log.append(Manifest.abandoning(intent.number + later.size() + 1, staging.load));
    }
  }

  Optional<Manifest> outcomeIn(List<Manifest> manifests) {
    return manifests.stream().filter(manifest -> manifest.load.equals(staging.load)).findFirst();
  }

  /** Deletes the files that a commit replaced, or those of a load that was abandoned. */
  void deleteUnlisted(Manifest intent, Manifest outcome) throws IOException {
    List<String> unlisted =
        outcome.layout().isPresent()
            ? outcome.removed
            : intent.added.stream().map(ManifestEntry::path).collect(Collectors.toList());
    for (String path : unlisted) {
      folder.delete(path);
    }
    staging.delete();
  }

  /** Ends the loads whose processes died. A failure here is no reason for this run to fail. */
  public static void sweep(Folder folder, Instant now) throws IOException {
    for (Map.Entry<String, Instant> load : folder.list(StagingFolder.LOADS).entrySet()) {
      try {
        new LoadCleanup(folder, load.getKey()).endIfOver(load.getValue(), now);
      } catch (IOException e) {
        LOG.warn("Could not clear up after the load {}: {}", load.getKey(), e.toString());
      }
    }
  }

  private void endIfOver(Instant changed, Instant now) throws IOException {
    Map<String, Instant> entries = folder.list(StagingFolder.LOADS + "/" + staging.load);
    Optional<Manifest> intent = staging.intent();
    Instant lastActivity = entries.values().stream().max(Comparator.naturalOrder()).orElse(changed);
    Duration limit =
        entries.containsKey(StagingFolder.OPEN) && !intent.isPresent()
            ? WRITING_LIMIT
            : PUBLISHING_LIMIT;
    boolean isDecided = intent.isPresent() && outcomeIn(log.after(intent.get().number)).isPresent();
    if (isDecided || lastActivity.plus(limit).isBefore(now)) {
      end();
    }
  }
}
