package dev.isochron.values;

import dev.isochron.database.table.Column;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How a name that a user gave finds a column. */
public final class Names {
  private Names() {}

  public static List<String> of(List<Column> columns) {
    return columns.stream().map(Column::name).collect(Collectors.toList());
  }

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
