package dev.isochron.dataset.schema;

import dev.isochron.database.fault.Fault;
import dev.isochron.database.fault.FaultException;
import dev.isochron.database.fault.Shown;
import dev.isochron.values.Conversion;
import dev.isochron.values.FieldType;
import dev.isochron.values.Judge;
import dev.isochron.values.Kind;
import dev.isochron.values.PartitionExpression;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.time.Instant;

/** The field whose time decides a row's partition. A date or a datetime counts as being in UTC. */
public final class PartitionField {
  private final Judge judge = new Judge(ValueRules.DEFAULT);
  private final String name;
  private final FieldPath path;
  private final FieldType<?> type;
  private final Conversion<Object, Instant> toInstant;

  /** Throws a {@link FaultException} unless the schema has such a field, of a type that suits. */
  public PartitionField(String dataset, PartitionExpression expression, Schema schema) {
    name = expression.field();
    path = FieldPath.of(dataset).child(name);
    Schema.Field field = schema.getField(name);
    if (field == null) {
      throw refusal(
          "which the input lacks",
          "Use one of: " + String.join(", ", Schemas.namesOf(schema)) + ".");
    }
    type =
        FieldType.of(field.getSchema())
            .filter(found -> !found.isText() && found.to(Kind.INSTANT).isPresent())
            .orElseThrow(
                () ->
                    refusal(
                        "whose type is " + FieldType.nameOf(field.getSchema()),
                        "Use a date, timestamp or datetime field. The DateTime transform makes one from text or a number."));
    if (type.kind().equals(Kind.DATE) && expression.grain().isBelowDay()) {
      throw refusal(
          "a date, which has no " + expression.grain().function(), "Use year, month or day.");
    }
    toInstant = type.to(Kind.INSTANT).get();
  }

  private FaultException refusal(String problem, String remedy) {
    return new FaultException(
        Fault.of(
            "The property 'partitionBy' names the field "
                + Shown.value(name)
                + ", "
                + problem
                + ".",
            remedy,
            DatasetProperty.PARTITION_BY));
  }

  public Instant timeOf(StructuredRecord record) {
    Object value = record.get(name);
    if (value == null) {
      throw path.unfit(
          null,
          "belongs to no partition",
          "Fill it in or filter such rows out, or change partitionBy.");
    }
    try {
      return toInstant.apply(value, judge);
    } catch (UnfitValueException e) {
      throw path.unfit(type.describe(value), e.reason(), "Correct it in an earlier stage.");
    }
  }
}
