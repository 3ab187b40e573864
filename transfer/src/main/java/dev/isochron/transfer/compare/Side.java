package dev.isochron.transfer.compare;

import java.util.Locale;

/** One of the two tables. */
public enum Side {
  FROM,
  TO;

  Side other() {
    return this == FROM ? TO : FROM;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
