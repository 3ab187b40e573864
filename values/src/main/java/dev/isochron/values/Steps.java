package dev.isochron.values;

import java.util.stream.Stream;

/** Conversions in a row. Nested ones would cost a call for each join, and that for every value. */
@SuppressWarnings("unchecked") // joining() takes only steps whose types meet
final class Steps implements Conversion<Object, Object> {
  private static final Steps NONE = new Steps(new Conversion<?, ?>[0]);

  private final Conversion<Object, Object>[] steps;

  private Steps(Conversion<?, ?>[] steps) {
    this.steps = (Conversion<Object, Object>[]) steps;
  }

  static <T> Conversion<T, T> none() {
    return (Conversion<T, T>) (Conversion<?, ?>) NONE;
  }

  static <A, B, C> Conversion<A, C> joining(
      Conversion<A, B> first, Conversion<? super B, ? extends C> second) {
    Conversion<?, ?>[] all =
        Stream.concat(stepsOf(first), stepsOf(second)).toArray(Conversion<?, ?>[]::new);
    return (Conversion<A, C>) (all.length == 1 ? all[0] : new Steps(all));
  }

  private static Stream<Conversion<?, ?>> stepsOf(Conversion<?, ?> conversion) {
    return conversion instanceof Steps
        ? Stream.of(((Steps) conversion).steps)
        : Stream.of(conversion);
  }

  @Override
  public Object apply(Object value, Judge judge) throws UnfitValueException {
    Object converted = value;
    for (Conversion<Object, Object> step : steps) {
      converted = step.apply(converted, judge);
    }
    return converted;
  }
}
