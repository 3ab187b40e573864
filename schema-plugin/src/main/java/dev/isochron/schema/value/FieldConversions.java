package dev.isochron.schema.value;

import dev.isochron.fields.FieldCodec;
import dev.isochron.values.Conversion;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import dev.isochron.values.Limits;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Optional;

/** From the values in a file to those of a definition's field. */
public final class FieldConversions {
  private FieldConversions() {}

  /** Also checks the range of a short or a byte. Empty if no value of this kind could fit. */
  public static <T> Optional<Conversion<T, Object>> from(
      Kind<T> kind, Schema field, Optional<DataType> column) {
    Optional<Conversion<T, Object>> whole = FieldCodec.of(field).flatMap(type -> type.from(kind));
    int bits =
        column.filter(type -> type.kind() == Kind.INTEGER).map(DataType::size).orElse(Integer.SIZE);
    if (bits >= Integer.SIZE) {
      return whole;
    }
    long least = -(1L << (bits - 1));
    Conversion<Long, Long> range = Limits.range(Kind.INTEGER, least, -least - 1);
    return whole.map(
        conversion ->
            conversion.then(
                (value, context) -> range.apply(((Number) value).longValue(), context).intValue()));
  }
}
