package dev.isochron.database.stage.watermark;

import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.fault.PropertyNames;
import io.cdap.cdap.etl.api.batch.BatchContext;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/**
 * What a run's arguments ask of the sources that read changes, and of the sinks that apply them.
 */
public enum ChangesRequest {
  /** Go on from the saved position. */
  FOLLOW,
  /** Start again with every row, which replace the sinks' rows. */
  REPLACE,
  /** Start again with every row, and leave the sinks' other rows. */
  REREAD,
  /** Read nothing, and free what the database holds. */
  RELEASE;

  public static final String ARGUMENT = "isochron.changes";

  public static final String START_AGAIN =
      "Run the pipeline once with the runtime argument isochron.changes=replace: it reads every row, and each sink with an operationField replaces its table's rows."
          + " Or clear the targets yourself, and run it once with isochron.changes=reread.";

  private static final String SOURCE_PREFIX = "isochron.changesSource.";

  private static final String INCREMENTAL = "incremental";

  public static ChangesRequest parse(@Nullable String text) {
    if (text == null || text.trim().isEmpty()) {
      return FOLLOW;
    }
    return Stream.of(values())
        .filter(request -> request.name().equalsIgnoreCase(text.trim()))
        .findFirst()
        .orElseThrow(
            () ->
                new FaultException(
                    "The runtime argument "
                        + ARGUMENT
                        + " cannot be "
                        + MessageText.value(text)
                        + ".",
                    "Use replace, reread or release, or remove it.",
                    PropertyNames.READ_MODE));
  }

  /** For a source that reads changes. It tells the sinks, which CDAP prepares later. */
  public static ChangesRequest acceptedBy(BatchContext source) {
    ChangesRequest request = parse(source.getArguments().get(ARGUMENT));
    source.getArguments().set(SOURCE_PREFIX + source.getStageName(), request.name());
    return request;
  }

  /**
   * The argument alone does not count, since only a source that has accepted it sends every row.
   */
  public static boolean replacesRowsOf(BatchContext sink) {
    return SinkModes.valuesOf(SOURCE_PREFIX, sink.getArguments()).contains(REPLACE.name());
  }

  /** For a source that sends only its newest rows, whatever the argument says. */
  public static void noteIncremental(BatchContext source) {
    source.getArguments().set(SOURCE_PREFIX + source.getStageName(), INCREMENTAL);
  }

  /** For a sink with an operationField, before it replaces its rows. */
  public static void requireEveryRow(BatchContext sink) {
    if (replacesRowsOf(sink)
        && SinkModes.valuesOf(SOURCE_PREFIX, sink.getArguments()).contains(INCREMENTAL)) {
      throw new FaultException(
          "isochron.changes=replace would delete the rows of this pipeline's incremental source, which does not send them again.",
          "Delete the rows of the sources of changes yourself, and run once with isochron.changes=reread.",
          PropertyNames.OPERATION_FIELD);
    }
  }

  public boolean startsAgain() {
    return this == REPLACE || this == REREAD;
  }
}
