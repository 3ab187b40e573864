package dev.isochron.dataset.schema;

import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.fields.FieldCodec;
import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.Kind;
import dev.isochron.values.PartitionExpression;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.time.Instant;

/** The field whose time decides a row's partition. A date or a datetime counts as being in UTC. */
public final class PartitionField {
  private final ConversionContext context = new ConversionContext(ValueRules.DEFAULT);
  private final String name;
  private final FieldPath path;
  private final FieldCodec<?> type;
  private final Conversion<Object, Instant> toInstant;

  /** Throws a {@link FaultException} unless the schema has such a field, of a type that suits. */
  public PartitionField(String dataset, PartitionExpression expression, Schema schema) {
    name = expression.field();
    path = FieldPath.of(dataset).child(name);
    Schema.Field field = schema.getField(name);
    if (field == null) {
      throw fault(
          "which the input lacks",
          "Use one of: " + String.join(", ", Schemas.namesOf(schema)) + ".");
    }
    type =
        FieldCodec.of(field.getSchema())
            .filter(found -> !found.isText() && found.to(Kind.INSTANT).isPresent())
            .orElseThrow(
                () ->
                    fault(
                        "whose type is " + FieldCodec.nameOf(field.getSchema()),
                        "Use a date, timestamp or datetime field. The DateTime transform makes one from text or a number."));
    if (type.kind().equals(Kind.DATE) && expression.grain().isBelowDay()) {
      throw fault(
          "a date, which has no " + expression.grain().function(), "Use year, month or day.");
    }
    toInstant = type.to(Kind.INSTANT).get();
  }

  private FaultException fault(String problem, String remedy) {
    return new FaultException(
        String.format(
            "The property 'partitionBy' names the field %s, %s.", MessageText.value(name), problem),
        remedy,
        DatasetProperty.PARTITION_BY);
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
      return toInstant.apply(value, context);
    } catch (UnfitValueException e) {
      throw path.unfit(type.describe(value), e.reason(), "Correct it in an earlier stage.");
    }
  }
}
