package dev.isochron.database.stage.watermark;

import dev.isochron.database.write.plan.WritePlan;
import io.cdap.cdap.etl.api.Arguments;
import io.cdap.cdap.etl.api.batch.BatchContext;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells a run's incremental sources what its sinks do with a row that they have had before. Stages
 * see each other only through the run's arguments.
 */
public final class SinkModes {
  private static final String PREFIX = "isochron.sink.";
  private static final String APPENDS = "appends";

  private SinkModes() {}

  public static void publish(BatchContext sink, WritePlan plan) {
    sink.getArguments().set(PREFIX + sink.getStageName(), plan.appends() ? APPENDS : "keyed");
  }

  /**
   * Whether the sinks want rows that they have had before. For sinks that are not ours, only a
   * lookback says so.
   */
  public static boolean takeRepeats(Arguments arguments, boolean hasLookback) {
    List<String> modes = valuesOf(PREFIX, arguments);
    return !modes.contains(APPENDS) && (hasLookback || !modes.isEmpty());
  }

  /** The values of the arguments whose names have this prefix. */
  static List<String> valuesOf(String prefix, Arguments arguments) {
    List<String> values = new ArrayList<>();
    arguments.forEach(
        argument -> {
          if (argument.getKey().startsWith(prefix)) {
            values.add(argument.getValue());
          }
        });
    return values;
  }
}
