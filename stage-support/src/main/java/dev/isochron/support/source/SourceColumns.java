package dev.isochron.support.source;

import com.google.gson.Gson;
import io.cdap.cdap.etl.api.Arguments;
import io.cdap.cdap.etl.api.batch.BatchSourceContext;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * How a source tells later stages of its columns at the start of a run. Its output schema cannot:
 * CDAP fixes that when the pipeline is deployed.
 */
public final class SourceColumns {
  private static final String ARGUMENT = "isochron.columns.";

  private SourceColumns() {}

  public static void publish(BatchSourceContext source, List<SourceColumn> columns) {
    source.getArguments().set(ARGUMENT + source.getStageName(), new Gson().toJson(columns));
  }

  /** Empty unless that stage is one of our database sources. */
  public static Optional<List<SourceColumn>> of(String stage, Arguments arguments) {
    return Optional.ofNullable(arguments.get(ARGUMENT + stage))
        .map(json -> Arrays.asList(new Gson().fromJson(json, SourceColumn[].class)));
  }
}
