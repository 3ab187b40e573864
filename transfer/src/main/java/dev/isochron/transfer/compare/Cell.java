package dev.isochron.transfer.compare;

import javax.annotation.Nullable;

/** One value of one row. */
final class Cell {
  static final Cell NULL = new Cell(null, null);

  /** Decides equality. Its type is one that {@link ValueBytes} takes. */
  @Nullable final Object compared;

  /** What a report shows: text, bytes or {@link Unreadable}. */
  @Nullable final Object shown;

  Cell(@Nullable Object compared, @Nullable Object shown) {
    this.compared = compared;
    this.shown = shown;
  }

  /** Stands for a value that the driver cannot return. It equals nothing in the other table. */
  enum Unreadable {
    IN_FROM,
    IN_TO;

    static Unreadable in(Side side) {
      return side == Side.FROM ? IN_FROM : IN_TO;
    }
  }
}
