package dev.isochron.database.stage.format;

import io.cdap.cdap.etl.api.StageMetrics;

/** Brings a sink's metrics to its record writer, as the key of every record. */
public final class MetricsKey {
  // Transient, because preview turns whatever a stage emits into JSON.
  private final transient StageMetrics metrics;

  public MetricsKey(StageMetrics metrics) {
    this.metrics = metrics;
  }

  StageMetrics metrics() {
    return metrics;
  }
}
