package dev.isochron.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Message;
import com.google.protobuf.MessageOrBuilder;
import dev.isochron.schema.protobuf.Bindings;
import dev.isochron.schema.protobuf.MessageBinding;
import dev.isochron.schema.protobuf.UnfitFieldException;
import dev.isochron.schema.value.RowConversionContext;
import dev.isochron.schema.value.UnfitValue;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Derives a CDAP schema from a Protobuf message type, and converts its messages to records. It is
 * safe to share between threads.
 *
 * <p>Every method throws an {@link IllegalArgumentException} that names the type or the field, for
 * a type that has no schema or a value that a record cannot hold.
 */
public final class ProtobufMapper {
  private static final Logger LOG = LoggerFactory.getLogger(ProtobufMapper.class);

  private final Descriptor type;
  private final MessageBinding binding;
  private final ValueRules rules;
  private final AtomicLong truncated = new AtomicLong();

  private ProtobufMapper(Descriptor type, MessageBinding binding, ValueRules rules) {
    this.type = type;
    this.binding = binding;
    this.rules = rules;
  }

  /** It fails on a Timestamp or a Duration with digits below a microsecond. */
  public static ProtobufMapper of(Descriptor type) {
    return new ProtobufMapper(type, Bindings.of(type, false), ValueRules.DEFAULT);
  }

  /** The same, for a class that protoc generated. */
  public static ProtobufMapper of(Class<? extends Message> generated) {
    try {
      return of((Descriptor) generated.getMethod("getDescriptor").invoke(null));
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          generated.getName()
              + " is not a class that protoc generated. Give its Descriptor instead.",
          e);
    }
  }

  /** A mapper that drops digits below a microsecond, and counts those values. */
  public ProtobufMapper truncating() {
    return new ProtobufMapper(type, binding, rules.with(ValueRules.OnPrecisionLoss.MICROS));
  }

  /** A mapper that fails on digits below a microsecond, as a new one does. */
  public ProtobufMapper strict() {
    return new ProtobufMapper(type, binding, rules.with(ValueRules.OnPrecisionLoss.FAIL));
  }

  /** A mapper whose Timestamps and Durations are records of seconds and nanos. */
  public ProtobufMapper keepingNanos() {
    return new ProtobufMapper(type, Bindings.of(type, true), rules);
  }

  public Schema schema() {
    return binding.schema();
  }

  /** By the paths of the schema's fields, such as {@code address.city}. */
  public Map<String, Integer> fieldNumbers() {
    return binding.fieldNumbers();
  }

  public StructuredRecord toRecord(MessageOrBuilder message) {
    if (!message.getDescriptorForType().equals(type)) {
      throw new IllegalArgumentException(
          String.format(
              "The message is a %s, and not of this mapper's descriptor of %s.",
              message.getDescriptorForType().getFullName(), type.getFullName()));
    }
    try {
      RowConversionContext conversions =
          new RowConversionContext(rules, this::countTruncated, field -> {});
      StructuredRecord record = binding.toRecord(message, conversions);
      Optional<UnfitValue> unfit = conversions.endRow();
      if (unfit.isPresent()) {
        String remedy =
            unfit.get().isPrecisionLoss()
                ? ". A mapper from truncating() drops those digits, and one from keepingNanos() keeps them"
                : "";
        throw new UnfitFieldException(unfit.get().field(), unfit.get().problem() + remedy);
      }
      return record;
    } catch (UnfitFieldException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /** How many values have lost digits in this mapper. */
  public long truncatedValues() {
    return truncated.get();
  }

  private void countTruncated(String field) {
    if (truncated.getAndIncrement() == 0) {
      LOG.warn("Dropping digits below a microsecond, first in the field '{}'.", field);
    }
  }
}
