package dev.isochron.cli.verify;

import static dev.isochron.cli.report.SummaryTable.count;

import dev.isochron.transfer.compare.ComparisonResult;
import dev.isochron.transfer.compare.Side;
import java.io.PrintWriter;
import java.util.Locale;

/** Prints what a comparison found, with a summary as the last line. */
public final class ComparisonReport {
  private ComparisonReport() {}

  /** A word or two, for a summary table or a JSON result. */
  public static String status(ComparisonResult result) {
    if (result.matches()) {
      return result.hidden.isEmpty() ? "equal" : "visible data matches";
    }
    return result.differenceCount() == 0 ? "not verified" : "different";
  }

  public static void print(ComparisonResult result, PrintWriter out) {
    for (Side side : Side.values()) {
      out.printf(
          "%-5s %s, %s%n", side + ":", result.tables.on(side), count(result.rows.on(side), "row"));
    }
    out.println(
        "Compared "
            + count(result.comparedColumns, "column")
            + (result.key.isEmpty()
                ? ", as whole rows: there is no key."
                : ", by the key " + String.join(", ", result.key) + "."));
    ComparisonResult.Counts counts = result.counts();
    if (counts.repeatedKeys() > 0) {
      out.println("The key is not unique: " + count(counts.repeatedKeys(), "value") + " repeated.");
    }
    result.notes.forEach(out::println);
    result.hidden.forEach(out::println);
    result.gaps.forEach(out::println);
    if (!result.differences.isEmpty()) {
      out.println();
      result.differences.forEach(difference -> print(difference, out));
      long hidden = result.differenceCount() - result.differences.size();
      if (hidden > 0) {
        out.printf(Locale.ROOT, "... and %,d more.%n", hidden);
      }
      out.println();
    }
    out.println(summary(result));
    out.flush();
  }

  private static void print(ComparisonResult.Difference difference, PrintWriter out) {
    out.println(difference.headline);
    int width = difference.values.keySet().stream().mapToInt(String::length).max().orElse(0);
    difference.values.forEach(
        (column, values) -> {
          out.println(
              "  " + column + " ".repeat(width - column.length()) + "  from " + values.from());
          out.println("  " + " ".repeat(width) + "  to   " + values.to());
        });
  }

  private static String summary(ComparisonResult result) {
    ComparisonResult.Counts counts = result.counts();
    if (result.matches()) {
      return result.hidden.isEmpty()
          ? "Equal: " + count(counts.same(), "row") + "."
          : "The visible data matches: "
              + count(counts.same(), "row")
              + ". What is hidden was not compared.";
    }
    if (result.differenceCount() == 0) {
      return "Not verified: "
          + count(result.gaps.size(), "column")
          + " could not be compared. The others are equal in "
          + count(counts.same(), "row")
          + ".";
    }
    return String.format(
        Locale.ROOT,
        "Different: %s the same, %,d differing, %,d only in from, %,d only in to.",
        count(counts.same(), "row"),
        counts.differing(),
        result.onlyIn(Side.FROM),
        result.onlyIn(Side.TO));
  }
}
