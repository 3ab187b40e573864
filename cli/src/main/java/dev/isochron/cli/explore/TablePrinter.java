package dev.isochron.cli.explore;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Columns for people to read. The first rows set the widths, and no value is ever cut. */
final class TablePrinter implements RowPrinter {
  private static final int MEASURED_ROWS = 1000;
  private static final int MAX_WIDTH = 60;
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private final PrintWriter out;
  private final List<List<String>> waiting = new ArrayList<>();
  private int[] widths = {};
  private long count;

  TablePrinter(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void begin(List<String> names) {
    waiting.add(names.stream().map(TablePrinter::visible).toList());
  }

  @Override
  public void row(List<JsonNode> values) {
    waiting.add(
        values.stream()
            .map(value -> value.isNull() ? "NULL" : visible(RowPrinter.textOf(value)))
            .toList());
    if (++count >= MEASURED_ROWS) {
      printWaiting();
    }
  }

  @Override
  public void end() {
    printWaiting();
    out.print(count == 1 ? "(1 row)\n" : String.format(Locale.ROOT, "(%,d rows)\n", count));
    out.flush();
  }

  private void printWaiting() {
    if (widths.length == 0) {
      widths =
          IntStream.range(0, waiting.get(0).size())
              .map(
                  column ->
                      waiting.stream()
                          .mapToInt(row -> Math.min(MAX_WIDTH, length(row.get(column))))
                          .max()
                          .orElse(0))
              .toArray();
      waiting.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
    }
    for (List<String> row : waiting) {
      for (int i = 0; i < widths.length - 1; i++) {
        out.print(row.get(i) + " ".repeat(2 + Math.max(0, widths[i] - length(row.get(i)))));
      }
      out.print(row.get(widths.length - 1) + "\n");
    }
    waiting.clear();
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** A value must not move the cursor, or command the terminal. */
  private static String visible(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(
            found -> Matcher.quoteReplacement("\\u%04x".formatted((int) found.group().charAt(0))));
  }
}
