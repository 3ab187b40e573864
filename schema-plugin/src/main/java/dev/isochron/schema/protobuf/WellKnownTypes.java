package dev.isochron.schema.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.MessageOrBuilder;
import dev.isochron.fields.FieldCodec;
import dev.isochron.values.Conversion;
import dev.isochron.values.Kind;
import io.cdap.cdap.api.data.schema.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BiFunction;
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
  static Optional<TypeBinding> of(Descriptor type, boolean keepsNanos, String path) {
    String name = type.getFullName();
    if (type.getFields().isEmpty()) {
      // CDAP has no record without fields, and all that one can say is that it is there.
      return Optional.of(
          checked(Schema.of(Schema.Type.BOOLEAN), path, (value, conversions) -> true));
    }
    if (WRAPPER.matcher(name).matches() && type.getFields().size() == 1) {
      FieldDescriptor field = type.getFields().get(0);
      TypeBinding inner = Scalars.of(field, path);
      return Optional.of(
          checked(
              inner.schema,
              path,
              (value, conversions) ->
                  inner.read(((MessageOrBuilder) value).getField(field), conversions)));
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

  private static TypeBinding timestamp(Descriptor type, String path) {
    Schema schema = Schema.of(Schema.LogicalType.TIMESTAMP_MICROS);
    return inMicros(
        type,
        path,
        schema,
        Kind.INSTANT,
        (seconds, nanos) ->
            seconds < FIRST_SECOND || seconds > LAST_SECOND || nanos < 0 || nanos > MOST_NANOS
                ? Optional.empty()
                : Optional.of(Instant.ofEpochSecond(seconds, nanos)));
  }

  private static TypeBinding duration(Descriptor type, String path) {
    return inMicros(
        type,
        path,
        Schema.of(Schema.Type.LONG),
        Kind.ELAPSED,
        (seconds, nanos) -> {
          boolean signsDiffer = Long.signum(seconds) * Long.signum(nanos) < 0;
          return seconds < -MOST_SECONDS
                  || seconds > MOST_SECONDS
                  || Math.abs(nanos) > MOST_NANOS
                  || signsDiffer
              ? Optional.empty()
              : Optional.of(Duration.ofSeconds(seconds, nanos));
        });
  }

  /** The meaning of seconds and nanos is empty where Protobuf gives them none. */
  private static <T> TypeBinding inMicros(
      Descriptor type,
      String path,
      Schema schema,
      Kind<T> kind,
      BiFunction<Long, Long, Optional<T>> meaning) {
    Conversion<T, Object> toMicros =
        FieldCodec.of(schema)
            .flatMap(field -> field.from(kind))
            .orElseThrow(IllegalStateException::new);
    return checked(
        schema,
        path,
        (value, conversions) -> {
          long seconds = part(type, value, 1);
          long nanos = part(type, value, 2);
          Optional<T> time = meaning.apply(seconds, nanos);
          if (time.isPresent()) {
            return conversions.convert(time.get(), toMicros, path, kind::format);
          }
          String parts = seconds + " seconds and " + nanos + " nanos";
          return conversions.invalid(path, parts, parts + " are not a valid " + type.getName());
        });
  }

  private static long part(Descriptor type, Object message, int number) {
    return ((Number) ((MessageOrBuilder) message).getField(type.findFieldByNumber(number)))
        .longValue();
  }

  private static TypeBinding checked(Schema schema, String path, TypeBinding.Reading enumerator) {
    return new TypeBinding(
        schema,
        (value, conversions) -> {
          MessageBinding.requireOnlyKnownFields((MessageOrBuilder) value, path);
          return enumerator.read(value, conversions);
        });
  }
}
