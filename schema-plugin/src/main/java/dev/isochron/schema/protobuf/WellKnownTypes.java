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
  private static final long MAX_SECONDS = 315_576_000_000L;
  private static final int MAX_NANOS = 999_999_999;

  private WellKnownTypes() {}

  /** Empty for a message that is an ordinary record. */
  static Optional<TypeBinding> of(Descriptor type, boolean keepsNanos, String path) {
    String name = type.getFullName();
    if (type.getFields().isEmpty()) {
      // CDAP has no record without fields, so a boolean says that the message is present.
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
    if (!keepsNanos && name.equals("google.protobuf.Timestamp")) {
      Schema schema = Schema.of(Schema.LogicalType.TIMESTAMP_MICROS);
      return Optional.of(inMicros(type, path, schema, Kind.INSTANT, WellKnownTypes::instant));
    }
    if (!keepsNanos && name.equals("google.protobuf.Duration")) {
      Schema schema = Schema.of(Schema.Type.LONG);
      return Optional.of(inMicros(type, path, schema, Kind.ELAPSED, WellKnownTypes::duration));
    }
    return Optional.empty();
  }

  private static Optional<Instant> instant(long seconds, long nanos) {
    return seconds < FIRST_SECOND || seconds > LAST_SECOND || nanos < 0 || nanos > MAX_NANOS
        ? Optional.empty()
        : Optional.of(Instant.ofEpochSecond(seconds, nanos));
  }

  private static Optional<Duration> duration(long seconds, long nanos) {
    boolean signsDiffer = Long.signum(seconds) * Long.signum(nanos) < 0;
    boolean isTooLong = seconds < -MAX_SECONDS || seconds > MAX_SECONDS;
    return isTooLong || Math.abs(nanos) > MAX_NANOS || signsDiffer
        ? Optional.empty()
        : Optional.of(Duration.ofSeconds(seconds, nanos));
  }

  /** {@code meaning} gives empty for seconds and nanos that Protobuf does not allow. */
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

  private static TypeBinding checked(Schema schema, String path, TypeBinding.ValueReader reader) {
    return new TypeBinding(
        schema,
        (value, conversions) -> {
          MessageBinding.requireOnlyKnownFields((MessageOrBuilder) value, path);
          return reader.read(value, conversions);
        });
  }
}
