package dev.isochron.cli.explore;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** CSV with a header. NULL is nothing, and an empty string is two quotes. */
record CsvPrinter(PrintWriter out) implements RowPrinter {
  private static final Pattern NEEDS_QUOTES = Pattern.compile("^$|[\",\\r\\n]");

  @Override
  public void begin(List<String> names) {
    line(names.stream().map(CsvPrinter::cell));
  }

  @Override
  public void row(List<JsonNode> values) {
    line(values.stream().map(value -> value.isNull() ? "" : cell(RowPrinter.textOf(value))));
  }

  @Override
  public void end() {
    out.flush();
  }

  private void line(Stream<String> cells) {
    out.print(cells.collect(Collectors.joining(",", "", "\n")));
  }

  private static String cell(String text) {
    return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }
}
