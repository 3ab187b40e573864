package dev.isochron.it.standins.tds;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The message that follows INSERT BULK: the columns' descriptions, and then the rows. */
record BulkMessage(List<String> columns, List<List<Object>> rows) {
  static BulkMessage read(TdsInput in) {
    List<String> columns = new ArrayList<>();
    List<Supplier<Object>> readers = new ArrayList<>();
    in.oneByte(); // says that descriptions follow
    for (int left = in.twoBytes(); left > 0; left--) {
      in.take(6); // the user's type and the flags
      readers.add(in.type());
      columns.add(in.name());
    }
    List<List<Object>> rows = new ArrayList<>();
    while (in.oneByte() == TdsReply.ROW) {
      rows.add(readers.stream().map(Supplier::get).toList());
    }
    return new BulkMessage(columns, rows);
  }

  /** Inserts one row, with NULL in the other columns given. */
  String statement(String table, List<String> nulled) {
    return "INSERT INTO %s (%s) VALUES (%s)"
        .formatted(
            table,
            Stream.concat(columns.stream(), nulled.stream())
                .map(name -> "[" + name.replace("]", "]]") + "]")
                .collect(Collectors.joining(", ")),
            String.join(", ", Collections.nCopies(columns.size(), "?"))
                + ", NULL".repeat(nulled.size()));
  }
}
