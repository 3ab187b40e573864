package dev.isochron.records;

import dev.isochron.values.ConversionContext;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Collections;

/**
 * Derives a CDAP schema from a Java class, dates and times included, and converts between its
 * objects and records. It is immutable and safe to share between threads.
 *
 * <p>Every method throws an {@link IllegalArgumentException} that names the field, for a type that
 * has no schema or a value that would not arrive exactly.
 */
public final class RecordMapper<T> {
  private final Class<T> type;
  private final Binding binding;
  private final ValueRules rules;

  private RecordMapper(Class<T> type, Binding binding, ValueRules rules) {
    this.type = type;
    this.binding = binding;
    this.rules = rules;
  }

  /** The class is a Java record, or has a constructor with no parameters, which may be private. */
  public static <T> RecordMapper<T> of(Class<T> type) {
    return new RecordMapper<>(
        type,
        ClassBinding.of(type, type.getSimpleName(), Collections.emptySet()),
        ValueRules.DEFAULT);
  }

  /** A mapper that drops the digits that do not fit, such as the nanoseconds of a clock. */
  public RecordMapper<T> truncating() {
    return new RecordMapper<>(type, binding, rules.with(ValueRules.OnPrecisionLoss.TRUNCATE));
  }

  public Schema schema() {
    return binding.schema();
  }

  public StructuredRecord toRecord(T object) {
    return (StructuredRecord) binding.toField(object, new ConversionContext(rules));
  }

  /** Fields match by name. The record may have others, and lack those that can be null. */
  public T fromRecord(StructuredRecord record) {
    return type.cast(binding.toJava(record, record.getSchema(), new ConversionContext(rules)));
  }
}
