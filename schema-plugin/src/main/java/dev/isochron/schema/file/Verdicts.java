package dev.isochron.schema.file;

import dev.isochron.database.fault.Fault;
import dev.isochron.database.fault.FaultException;
import dev.isochron.database.fault.PropertyNames;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.Row;
import dev.isochron.database.write.RecordJson;
import dev.isochron.schema.value.Judging;
import dev.isochron.schema.value.Unfit;
import dev.isochron.values.ValueListener;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Optional;

/** Decides what becomes of a row with an {@link Unfit} value. */
public final class Verdicts {
  private final Judging judging;
  private final ValueRules.OnInvalidValue policy;
  private final Schema errorSchema;

  public Verdicts(Schema schema, ValueRules rules, ValueListener listener) {
    judging = new Judging(rules, listener::truncated, listener::invalid);
    policy = rules.onInvalidValue();
    errorSchema = ReadPlan.errorSchema(schema);
  }

  /** What converts the values of each row. */
  public Judging judging() {
    return judging;
  }

  /** Ends the row that is the given record of a binary file. */
  public Row on(StructuredRecord record, FilePlace file, long number) {
    return judging
        .endRow()
        .map(unfit -> setAside(unfit, file.record(number), Optional.empty(), textsOf(record)))
        .orElseGet(() -> new Row(record, null));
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
  public Row setAside(Unfit unfit, FilePlace row, Optional<String> property, String[] texts) {
    Fault fault = faultOf(unfit, row.column(unfit.field()), property);
    if (unfit.isPrecisionLoss() || policy != ValueRules.OnInvalidValue.ERROR) {
      throw new FaultException(fault);
    }
    StructuredRecord.Builder record = StructuredRecord.builder(errorSchema);
    for (int i = 0; i < texts.length; i++) {
      record.set(errorSchema.getFields().get(i).getName(), texts[i]);
    }
    return new Row(record.build(), fault.problem());
  }

  private Fault faultOf(Unfit unfit, FilePlace place, Optional<String> property) {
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
