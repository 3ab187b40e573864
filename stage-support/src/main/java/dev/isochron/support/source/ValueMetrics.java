package dev.isochron.support.source;

import dev.isochron.values.ValueListener;
import io.cdap.cdap.etl.api.StageMetrics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts the values that a task truncated, emptied or found invalid. A Hadoop format cannot reach
 * the stage's metrics, so the stage collects the counts with each record.
 */
public final class ValueMetrics implements ValueListener {
  private static final Logger LOG = LoggerFactory.getLogger(ValueMetrics.class);

  private final Set<String> truncatedColumns = new HashSet<>();
  private final Set<String> emptiedColumns = new HashSet<>();
  private final Map<String, Long> invalidByColumn = new LinkedHashMap<>();
  private int newlyTruncated;
  private int newlyInvalid;
  private int newlyEmptied;

  @Override
  public void truncated(String column) {
    newlyTruncated++;
    if (truncatedColumns.add(column)) {
      LOG.warn("Dropping digits in column '{}'. The metric values.truncated counts them.", column);
    }
  }

  @Override
  public void invalid(String column) {
    newlyInvalid++;
    invalidByColumn.merge(column, 1L, Long::sum);
  }

  @Override
  public void emptied(String column) {
    newlyEmptied++;
    if (emptiedColumns.add(column)) {
      LOG.warn(
          "Column '{}' stores empty values as NULL. The metric values.emptied counts them.",
          column);
    }
  }

  public void reportTo(StageMetrics metrics) {
    if (newlyEmptied > 0) {
      metrics.count("values.emptied", newlyEmptied);
      newlyEmptied = 0;
    }
    if (newlyTruncated > 0) {
      metrics.count("values.truncated", newlyTruncated);
      newlyTruncated = 0;
    }
    if (newlyInvalid > 0) {
      metrics.count("values.invalid", newlyInvalid);
      newlyInvalid = 0;
    }
  }

  /** CDAP drops error rows in silence when no error stage is attached. */
  public void logInvalid() {
    invalidByColumn.forEach(
        (column, count) ->
            LOG.warn(
                "This task found {} invalid values in column '{}', and applied onInvalidValue.",
                count,
                column));
  }
}
