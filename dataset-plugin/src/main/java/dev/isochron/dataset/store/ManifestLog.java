package dev.isochron.dataset.store;

import dev.isochron.dataset.folder.Folder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file set's numbered manifests. A change has happened once its manifest has the next number,
 * which only one writer can get. Manifests are never deleted, so no number is ever free again.
 */
public final class ManifestLog {
  /** Spark and Hive pass over names that begin with an underscore. */
  public static final String HOME = "_isochron";

  private static final Logger LOG = LoggerFactory.getLogger(ManifestLog.class);
  private static final String MANIFESTS = HOME + "/manifests";
  private static final String SUMMARIES = HOME + "/summaries";
  private static final Pattern NAME = Pattern.compile("(\\d{12})\\.json");
  private static final int MANIFESTS_PER_SUMMARY = 100;

  private final Folder folder;

  public ManifestLog(Folder folder) {
    this.folder = folder;
  }

  public FileSetContents read() throws IOException {
    return readUpTo(lastNumber());
  }

  public FileSetContents readUpTo(long last) throws IOException {
    FileSetContents contents = new FileSetContents();
    Long summary = numbersIn(SUMMARIES).floor(last);
    if (summary != null) {
      try {
        contents.apply(ManifestFile.read(folder, path(SUMMARIES, summary)));
      } catch (IOException e) {
        LOG.warn("Reading every manifest, since their summary cannot be read: {}", e.toString());
      }
    }
    while (contents.number() < last) {
      contents.apply(get(contents.number() + 1));
    }
    return contents;
  }

  private long lastNumber() throws IOException {
    NavigableSet<Long> numbers = numbersIn(MANIFESTS);
    return numbers.isEmpty() ? 0 : numbers.last();
  }

  /** The manifests that follow this number. */
  List<Manifest> after(long number) throws IOException {
    List<Manifest> later = new ArrayList<>();
    for (long next = number + 1; folder.exists(path(MANIFESTS, next)); next++) {
      later.add(get(next));
    }
    return later;
  }

  private Manifest get(long number) throws IOException {
    Manifest manifest = ManifestFile.read(folder, path(MANIFESTS, number));
    if (manifest.number != number) {
      throw new IOException(path(MANIFESTS, number) + " calls itself number " + manifest.number);
    }
    return manifest;
  }

  /** Returns false if another writer has taken the manifest's number. */
  boolean append(Manifest manifest) throws IOException {
    boolean isAppended = publish(manifest, MANIFESTS);
    if (isAppended && manifest.number % MANIFESTS_PER_SUMMARY == 0) {
      summarize(manifest.number);
    }
    return isAppended;
  }

  /** Appends a manifest that removes these files. */
  void forget(List<String> paths) throws IOException {
    boolean isAppended = false;
    while (!isAppended) {
      isAppended = append(Manifest.removing(lastNumber() + 1, "dropped", paths));
    }
  }

  private boolean publish(Manifest manifest, String directory) throws IOException {
    String draft = HOME + "/draft-" + UUID.randomUUID();
    try {
      ManifestFile.write(folder, draft, manifest);
      return folder.moveIfAbsent(draft, path(directory, manifest.number));
    } finally {
      folder.delete(draft);
    }
  }

  /** A summary only speeds up reading, so a failure here is just logged. */
  private void summarize(long number) {
    try {
      publish(readUpTo(number).summary(), SUMMARIES);
      for (long old : numbersIn(SUMMARIES).headSet(number - MANIFESTS_PER_SUMMARY)) {
        folder.delete(path(SUMMARIES, old));
      }
    } catch (IOException e) {
      LOG.warn("Could not summarize the manifests: {}", e.toString());
    }
  }

  private NavigableSet<Long> numbersIn(String directory) throws IOException {
    return folder.list(directory).keySet().stream()
        .map(NAME::matcher)
        .filter(Matcher::matches)
        .map(name -> Long.valueOf(name.group(1)))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static String path(String directory, long number) {
    return String.format(Locale.ROOT, "%s/%012d.json", directory, number);
  }
}
