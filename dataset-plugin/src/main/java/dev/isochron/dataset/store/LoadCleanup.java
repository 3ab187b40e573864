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

/** Ends a load, whoever started it and however far it got, so that only listed files remain. */
public final class LoadCleanup {
  private static final Logger LOG = LoggerFactory.getLogger(LoadCleanup.class);

  /** Nothing tells a dead load from a slow one. A slow one that is given up fails cleanly. */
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
      tidy(intent.get(), decide(intent.get()));
    } else {
      staging.delete();
    }
  }

  /** The load's entry in the log: its commit, or else one that rules a commit out for good. */
  Manifest decide(Manifest intent) throws IOException {
    while (true) {
      List<Manifest> later = log.after(intent.number());
      Optional<Manifest> outcome = outcomeIn(later);
      if (outcome.isPresent()) {
        return outcome.get();
      }
      log.append(Manifest.abandoning(intent.number() + later.size() + 1, staging.load()));
    }
  }

  Optional<Manifest> outcomeIn(List<Manifest> manifests) {
    return manifests.stream()
        .filter(manifest -> manifest.load().equals(staging.load()))
        .findFirst();
  }

  /** Deletes the files that a commit replaced, or those of a load that was abandoned. */
  void tidy(Manifest intent, Manifest outcome) throws IOException {
    List<String> unlisted =
        outcome.layout().isPresent()
            ? outcome.removed()
            : intent.added().stream().map(ManifestEntry::path).collect(Collectors.toList());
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
    Map<String, Instant> entries = folder.list(StagingFolder.LOADS + "/" + staging.load());
    Optional<Manifest> intent = staging.intent();
    Instant lastSign = entries.values().stream().max(Comparator.naturalOrder()).orElse(changed);
    Duration limit =
        entries.containsKey(StagingFolder.OPEN) && !intent.isPresent()
            ? WRITING_LIMIT
            : PUBLISHING_LIMIT;
    boolean isDecided =
        intent.isPresent() && outcomeIn(log.after(intent.get().number())).isPresent();
    if (isDecided || lastSign.plus(limit).isBefore(now)) {
      end();
    }
  }
}
