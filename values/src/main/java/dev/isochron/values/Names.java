package dev.isochron.values;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** How a name that a user gave finds a column. */
public final class Names {
  private Names() {}

  /** The index of the exact name, else of the only one that differs in case alone. */
  public static OptionalInt find(String wanted, List<String> names) {
    int exact = names.indexOf(wanted);
    if (exact >= 0) {
      return OptionalInt.of(exact);
    }
    int[] loose =
        IntStream.range(0, names.size())
            .filter(i -> names.get(i).equalsIgnoreCase(wanted))
            .toArray();
    return loose.length == 1 ? OptionalInt.of(loose[0]) : OptionalInt.empty();
  }
}
