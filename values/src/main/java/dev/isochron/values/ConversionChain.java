package dev.isochron.values;

import java.util.stream.Stream;

/** Conversions in a row. Nested ones would cost a call for each join, and that for every value. */
@SuppressWarnings("unchecked") // joining() takes only steps whose types meet
final class ConversionChain implements Conversion<Object, Object> {
  private static final ConversionChain NONE = new ConversionChain(new Conversion<?, ?>[0]);

  private final Conversion<Object, Object>[] steps;

  private ConversionChain(Conversion<?, ?>[] steps) {
    this.steps = (Conversion<Object, Object>[]) steps;
  }

  static <T> Conversion<T, T> none() {
    return (Conversion<T, T>) (Conversion<?, ?>) NONE;
  }

  static <A, B, C> Conversion<A, C> joining(
      Conversion<A, B> first, Conversion<? super B, ? extends C> second) {
    Conversion<?, ?>[] all =
        Stream.concat(stepsOf(first), stepsOf(second)).toArray(Conversion<?, ?>[]::new);
    return (Conversion<A, C>) (all.length == 1 ? all[0] : new ConversionChain(all));
  }

  private static Stream<Conversion<?, ?>> stepsOf(Conversion<?, ?> conversion) {
    return conversion instanceof ConversionChain
        ? Stream.of(((ConversionChain) conversion).steps)
        : Stream.of(conversion);
  }

  @Override
  public Object apply(Object value, ConversionContext context) throws UnfitValueException {
    Object converted = value;
    for (Conversion<Object, Object> step : steps) {
      converted = step.apply(converted, context);
    }
    return converted;
  }
}
