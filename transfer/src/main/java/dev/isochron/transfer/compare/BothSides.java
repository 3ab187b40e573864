package dev.isochron.transfer.compare;

import java.util.function.Function;

/** A value for each of the two tables. */
public final class BothSides<T> {
  private final T from;
  private final T to;

  public BothSides(T from, T to) {
    this.from = from;
    this.to = to;
  }

  static <T> BothSides<T> of(Function<Side, T> maker) {
    return new BothSides<>(maker.apply(Side.FROM), maker.apply(Side.TO));
  }

  public T from() {
    return from;
  }

  public T to() {
    return to;
  }

  public T on(Side side) {
    return side == Side.FROM ? from : to;
  }
}
