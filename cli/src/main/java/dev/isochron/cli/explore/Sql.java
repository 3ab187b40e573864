package dev.isochron.cli.explore;

import java.util.Collection;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Pieces of DuckDB's SQL, in which names and values stay text. */
final class Sql {
  private Sql() {}

  static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String text(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  static <T> String list(Collection<T> items, Function<T, String> spelling) {
    return items.stream().map(spelling).collect(Collectors.joining(", "));
  }

  /** The names c0, c1 and so on, for columns whose own may repeat. */
  static String numbered(int count) {
    return list(IntStream.range(0, count).boxed().toList(), index -> "c" + index);
  }
}
