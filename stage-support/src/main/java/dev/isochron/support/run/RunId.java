package dev.isochron.support.run;

import io.cdap.cdap.etl.api.batch.BatchContext;
import java.util.Optional;

/** The run of the pipeline that a stage is in. */
public final class RunId {
  /** CDAP gives a stage its run's id only in this tag of the metrics. */
  private static final String WORKFLOW_RUN_TAG = "wfr";

  private RunId() {}

  /** Empty in a pipeline that is no workflow, such as a streaming one. */
  public static Optional<String> of(BatchContext context) {
    return Optional.ofNullable(context.getMetrics().getTags().get(WORKFLOW_RUN_TAG));
  }
}
