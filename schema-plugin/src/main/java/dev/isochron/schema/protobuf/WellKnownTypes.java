package dev.isochron.schema.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.MessageOrBuilder;
import dev.isochron.values.Conversion;
import dev.isochron.values.FieldType;
import dev.isochron.values.Kind;
import io.cdap.cdap.api.data.schema.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;

/** The messages that become a single value. */
final class WellKnownTypes {
  private static final Pattern WRAPPER =
      Pattern.compile("google\\.protobuf\\.(Double|Float|U?Int(32|64)|Bool|String|Bytes)Value");
  private static final long FIRST_SECOND = Instant.parse("0001-01-01T00:00:00Z").getEpochSecond();
  private static final long LAST_SECOND = Instant.parse("9999-12-31T23:59:59Z").getEpochSecond();
  private static final long MOST_SECONDS = 315_576_000_000L;
  private static final int MOST_NANOS = 999_999_999;

  private WellKnownTypes() {}

  /** Empty for a message that is an ordinary record. */
  static Optional<ValueBinding> of(Descriptor type, boolean keepsNanos, String path) {
    String name = type.getFullName();
    if (type.getFields().isEmpty()) {
      // CDAP has no record without fields, and all that one can say is that it is there.
      return Optional.of(checked(Schema.of(Schema.Type.BOOLEAN), path, (value, judging) -> true));
    }
    if (WRAPPER.matcher(name).matches() && type.getFields().size() == 1) {
      FieldDescriptor field = type.getFields().get(0);
      ValueBinding inner = Scalars.of(field, path);
      return Optional.of(
          checked(
              inner.schema,
              path,
              (value, judging) -> inner.read(((MessageOrBuilder) value).getField(field), judging)));
    }
    if (keepsNanos) {
      return Optional.empty();
    }
    if (name.equals("google.protobuf.Timestamp")) {
      return Optional.of(timestamp(type, path));
    }
    return name.equals("google.protobuf.Duration")
        ? Optional.of(duration(type, path))
        : Optional.empty();
  }

  private static ValueBinding timestamp(Descriptor type, String path) {
    Schema schema = Schema.of(Schema.LogicalType.TIMESTAMP_MICROS);
    Conversion<Instant, Object> toMicros = into(schema, Kind.INSTANT);
    return checked(
        schema,
        path,
        (value, judging) -> {
          long seconds = part(type, value, 1);
          long nanos = part(type, value, 2);
          if (seconds < FIRST_SECOND || seconds > LAST_SECOND || nanos < 0 || nanos > MOST_NANOS) {
            throw invalid(type, seconds, nanos, path);
          }
          return judging.convert(Instant.ofEpochSecond(seconds, nanos), toMicros, path);
        });
  }

  private static ValueBinding duration(Descriptor type, String path) {
    Schema schema = Schema.of(Schema.Type.LONG);
    Conversion<Duration, Object> toMicros = into(schema, Kind.ELAPSED);
    return checked(
        schema,
        path,
        (value, judging) -> {
          long seconds = part(type, value, 1);
          long nanos = part(type, value, 2);
          boolean signsDiffer = Long.signum(seconds) * Long.signum(nanos) < 0;
          if (seconds < -MOST_SECONDS
              || seconds > MOST_SECONDS
              || Math.abs(nanos) > MOST_NANOS
              || signsDiffer) {
            throw invalid(type, seconds, nanos, path);
          }
          return judging.convert(Duration.ofSeconds(seconds, nanos), toMicros, path);
        });
  }

  private static <T> Conversion<T, Object> into(Schema field, Kind<T> kind) {
    return FieldType.of(field)
        .flatMap(type -> type.from(kind))
        .orElseThrow(IllegalStateException::new);
  }

  private static long part(Descriptor type, Object message, int number) {
    return ((Number) ((MessageOrBuilder) message).getField(type.findFieldByNumber(number)))
        .longValue();
  }

  private static UnfitFieldException invalid(
      Descriptor type, long seconds, long nanos, String path) {
    return new UnfitFieldException(
        path, seconds + " seconds and " + nanos + " nanos are not a valid " + type.getName());
  }

  private static ValueBinding checked(Schema schema, String path, ValueBinding.Reading reading) {
    return new ValueBinding(
        schema,
        (value, judging) -> {
          MessageBinding.requireOnlyKnownFields((MessageOrBuilder) value, path);
          return reading.read(value, judging);
        });
  }
}
