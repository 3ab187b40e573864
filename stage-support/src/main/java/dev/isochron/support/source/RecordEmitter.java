package dev.isochron.support.source;

import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.dataset.lib.KeyValue;
import io.cdap.cdap.etl.api.Emitter;
import io.cdap.cdap.etl.api.InvalidEntry;
import io.cdap.cdap.etl.api.StageMetrics;

/** Hands what a source's format has read to the pipeline. */
public final class RecordEmitter {
  private static final int INVALID_VALUE_CODE = 1;

  private RecordEmitter() {}

  public static void emit(
      KeyValue<ValueMetrics, ? extends SourceRecord> input,
      StageMetrics metrics,
      Emitter<StructuredRecord> emitter) {
    input.getKey().reportTo(metrics);
    SourceRecord row = input.getValue();
    if (row.error() == null) {
      emitter.emit(row.record());
    } else {
      emitter.emitError(new InvalidEntry<>(INVALID_VALUE_CODE, row.error(), row.record()));
    }
  }
}
