package dev.isochron.schema.file;

import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.fields.RecordJson;
import dev.isochron.schema.value.RowConversionContext;
import dev.isochron.schema.value.UnfitValue;
import dev.isochron.support.source.SourceRecord;
import dev.isochron.values.ValueListener;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Optional;

/** Decides what becomes of a row with an {@link UnfitValue} value. */
public final class UnfitRowHandler {
  private final RowConversionContext conversions;
  private final ValueRules.OnInvalidValue policy;
  private final Schema errorSchema;

  public UnfitRowHandler(Schema schema, ValueRules rules, ValueListener listener) {
    conversions = new RowConversionContext(rules, listener::truncated, listener::invalid);
    policy = rules.onInvalidValue();
    errorSchema = SourceRecord.errorSchema(schema);
  }

  /** What converts the values of each row. */
  public RowConversionContext conversions() {
    return conversions;
  }

  /** Ends the row that is the given record of a binary file. */
  public SourceRecord on(StructuredRecord record, FileLocation file, long number) {
    return conversions
        .endRow()
        .map(unfit -> setAside(unfit, file.record(number), Optional.empty(), textsOf(record)))
        .orElseGet(() -> new SourceRecord(record, null));
  }

  private static String[] textsOf(StructuredRecord record) {
    return record.getSchema().getFields().stream()
        .map(
            field -> {
              Object value = record.get(field.getName());
              return value == null ? null : RecordJson.textOf(value, field.getSchema());
            })
        .toArray(String[]::new);
  }

  /**
   * A row for the error output, if the rules allow one. The texts are by field, and the property is
   * one that may make the value valid.
   */
  public SourceRecord setAside(
      UnfitValue unfit, FileLocation row, Optional<String> property, String[] texts) {
    Fault fault = faultOf(unfit, row.column(unfit.field()), property);
    if (unfit.isPrecisionLoss() || policy != ValueRules.OnInvalidValue.ERROR) {
      throw new FaultException(fault);
    }
    StructuredRecord.Builder record = StructuredRecord.builder(errorSchema);
    for (int i = 0; i < texts.length; i++) {
      record.set(errorSchema.getFields().get(i).getName(), texts[i]);
    }
    return new SourceRecord(record.build(), fault.problem());
  }

  private Fault faultOf(UnfitValue unfit, FileLocation place, Optional<String> property) {
    String problem = unfit.problem() + ".";
    if (unfit.isPrecisionLoss()) {
      return place.fault(problem, unfit.lossRemedy().get(), PropertyNames.ON_PRECISION_LOSS);
    }
    if (policy == ValueRules.OnInvalidValue.NULL) {
      return place.fault(
          problem,
          "Null cannot stand there, so set onInvalidValue to error.",
          PropertyNames.ON_INVALID_VALUE);
    }
    return property
        .map(
            name ->
                place.fault(
                    problem,
                    "Set " + name + " to the file's own, or onInvalidValue to null or error.",
                    name,
                    PropertyNames.ON_INVALID_VALUE))
        .orElseGet(
            () ->
                place.fault(
                    problem,
                    "Set onInvalidValue to null or error, or give the field a type that holds the value.",
                    PropertyNames.ON_INVALID_VALUE));
  }
}
