package dev.isochron.cli.verify;

import java.util.function.Function;

/** One thing for each side. */
public record BothSides<T>(T from, T to) {
  static <T> BothSides<T> of(Function<Side, T> maker) {
    return new BothSides<>(maker.apply(Side.FROM), maker.apply(Side.TO));
  }

  public T on(Side side) {
    return side == Side.FROM ? from : to;
  }
}
