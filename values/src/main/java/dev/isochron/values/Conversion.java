package dev.isochron.values;

/** One step on a value's way: a change of kind, or a check against a type's limits. */
@FunctionalInterface
public interface Conversion<A, B> {
  B apply(A value, Judge judge) throws UnfitValueException;

  static <T> Conversion<T, T> identity() {
    return Steps.none();
  }

  default <C> Conversion<A, C> then(Conversion<? super B, ? extends C> next) {
    return Steps.joining(this, next);
  }
}
