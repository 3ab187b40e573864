package dev.isochron.database.stage.format;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a source holds open from its splits to the end of its run. Where those are in two JVMs, the
 * one that made the splits ends with the run, and its connections with it.
 */
public final class OpenReads {
  private static final Map<String, List<Runnable>> CLOSERS = new HashMap<>();
  private static final Set<String> ENDED = new HashSet<>();

  private OpenReads() {}

  /** A run that was stopped may have ended already. */
  static synchronized void untilEndOf(Job<?> job, Runnable closer) {
    if (ENDED.contains(job.id())) {
      closer.run();
    } else {
      CLOSERS.computeIfAbsent(job.id(), id -> new ArrayList<>()).add(closer);
    }
  }

  public static synchronized void end(Job<?> job) {
    ENDED.add(job.id());
    CLOSERS.getOrDefault(job.id(), Collections.emptyList()).forEach(Runnable::run);
    CLOSERS.remove(job.id());
  }
}
