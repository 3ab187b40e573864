package dev.isochron.database.stage.watermark;

import com.google.gson.Gson;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import io.cdap.cdap.etl.api.batch.BatchContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/**
 * What a source of changes tells the run's sinks, so that each can see whether changes will keep
 * its table equal. CDAP shows a stage only its neighbours, so behind a transform any source may
 * feed it.
 */
public final class ChangeFeed {
  private static final String FEED = "isochron.changesFeed.";
  private static final String TARGET = "isochron.changesTarget.";

  private final List<String> key;
  private final List<String> fields;
  private final boolean sendsOnlyChanges;

  /** The tables that its last run has filled. Null if they are not on record. */
  @Nullable private final List<String> targets;

  private ChangeFeed(
      List<String> key,
      List<String> fields,
      boolean sendsOnlyChanges,
      @Nullable List<String> targets) {
    this.key = key;
    this.fields = fields;
    this.sendsOnlyChanges = sendsOnlyChanges;
    this.targets = targets;
  }

  /** The position is the one that the run will go on from, if any. */
  public static void publish(
      BatchContext source, List<String> key, List<String> fields, @Nullable SavedPosition from) {
    ChangeFeed feed =
        new ChangeFeed(
            lower(key), lower(fields), from != null, from == null ? null : from.targets());
    source.getArguments().set(FEED + source.getStageName(), new Gson().toJson(feed));
  }

  private static List<String> lower(List<String> names) {
    return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toList());
  }

  private static List<ChangeFeed> feeding(BatchContext sink) {
    List<String> direct = new ArrayList<>();
    sink.getInputSchemas()
        .keySet()
        .forEach(stage -> direct.add(sink.getArguments().get(FEED + stage)));
    return (direct.isEmpty() || direct.contains(null)
            ? SinkModes.valuesOf(FEED, sink.getArguments())
            : direct)
        .stream()
            .map(json -> new Gson().fromJson(json, ChangeFeed.class))
            .collect(Collectors.toList());
  }

  /** Before the sink creates anything. The identity is null for a table that does not exist. */
  public static void requireFilled(BatchContext sink, String table, @Nullable String identity) {
    for (ChangeFeed feed : feeding(sink)) {
      if (feed.sendsOnlyChanges
          && (identity == null || (feed.targets != null && !feed.targets.contains(identity)))) {
        throw new FaultException(
            "Table '"
                + table
                + "' was not filled by this pipeline's earlier runs, and would get only the latest changes.",
            ChangesRequest.START_AGAIN,
            PropertyNames.TABLE_NAME);
      }
    }
  }

  /** A delete has only the source's key, and by any other an update would leave the old row. */
  public static void requireSourcesKey(BatchContext sink, List<String> sinksKey) {
    List<String> wanted = lower(sinksKey);
    List<ChangeFeed> likely =
        feeding(sink).stream()
            .filter(feed -> feed.fields.containsAll(wanted))
            .collect(Collectors.toList());
    if (!likely.isEmpty()
        && likely.stream()
            .noneMatch(feed -> new HashSet<>(feed.key).equals(new HashSet<>(wanted)))) {
      throw new FaultException(
          "The sink finds rows by "
              + sinksKey
              + ", and the source's changes go by "
              + likely.get(0).key
              + ".",
          "Set {relationTableKey} to the source's key.",
          PropertyNames.RELATION_TABLE_KEY);
    }
  }

  /** For the sources, which save it with their positions. */
  public static void noteTarget(BatchContext sink, String identity) {
    sink.getArguments().set(TARGET + sink.getStageName(), identity);
  }

  /** At the end of a run. */
  public static List<String> targetsOf(BatchContext source) {
    return SinkModes.valuesOf(TARGET, source.getArguments());
  }
}
