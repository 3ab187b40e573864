package dev.isochron.database.cursor;

import dev.isochron.database.mapping.ColumnMapping;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Some drivers want each column read once, and in their order. */
public final class ReadingOrder {
  private ReadingOrder() {}

  /** The indexes of the columns that have a mapping, those to be read first before the others. */
  public static int[] of(ColumnMapping<?>[] mappings) {
    return IntStream.range(0, mappings.length)
        .filter(i -> mappings[i] != null)
        .boxed()
        .sorted(Comparator.comparing(i -> !mappings[i].isReadFirst()))
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
