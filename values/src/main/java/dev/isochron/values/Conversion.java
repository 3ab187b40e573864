package dev.isochron.values;

/** One step on a value's way: a change of kind, or a check against a type's limits. */
@FunctionalInterface
public interface Conversion<A, B> {
  B apply(A value, ConversionContext context) throws UnfitValueException;

  static <T> Conversion<T, T> identity() {
    return ConversionChain.none();
  }

  default <C> Conversion<A, C> then(Conversion<? super B, ? extends C> next) {
    return ConversionChain.joining(this, next);
  }
}
