package dev.isochron.dataset.recipe;

import dev.isochron.fields.FieldCodec;
import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.Kind;
import dev.isochron.values.UnfitValueException;
import io.cdap.cdap.api.data.schema.Schema;

/** What a directive does to values that are not null, once their types are known. */
final class Computation {
  final Schema type;
  private final Conversion<Object[], Object> compute;

  private Computation(Schema type, Conversion<Object[], Object> compute) {
    this.type = type;
    this.compute = compute;
  }

  /** Converts each result of {@code compute} to the field type, and checks that type's limits. */
  static <T> Computation of(Schema type, Kind<T> kind, Conversion<Object[], T> compute) {
    return new Computation(
        type, compute.then(FieldCodec.of(type).flatMap(field -> field.from(kind)).get()));
  }

  static <T> Computation ofOne(Schema type, Kind<T> kind, Conversion<Object, T> compute) {
    return of(type, kind, (values, context) -> compute.apply(values[0], context));
  }

  Object apply(Object[] values, ConversionContext context) throws UnfitValueException {
    return compute.apply(values, context);
  }
}
