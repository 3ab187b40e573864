package dev.isochron.transfer.copy;

import dev.isochron.database.table.Table;
import java.util.List;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** One table that a user wants copied. */
public final class TableRequest {
  final Table source;
  @Nullable final String target;
  final CopyOptions options;

  /** With no target, it gets the source's name. */
  public TableRequest(Table source, @Nullable String target, CopyOptions options) {
    this.source = source;
    this.target = target;
    this.options = options;
  }

  /** Whether the two lists have the same tables, defined alike. */
  public static boolean haveSameSources(List<TableRequest> first, List<TableRequest> second) {
    return first.size() == second.size()
        && IntStream.range(0, first.size())
            .allMatch(i -> first.get(i).source.isDefinedAs(second.get(i).source));
  }
}
