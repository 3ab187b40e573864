package dev.isochron.cli.verify;

import java.io.PrintWriter;
import java.util.Locale;

/** Prints a verdict, with its summary as the last line. */
public final class ComparisonReport {
  private ComparisonReport() {}

  public static void print(ComparisonResult result, PrintWriter out) {
    for (Side side : Side.values()) {
      out.printf(
          "%-5s %s, %s%n",
          side + ":", result.tables().on(side), count(result.rows().on(side), "row"));
    }
    out.println(
        "Compared "
            + count(result.comparedColumns(), "column")
            + (result.key().isEmpty()
                ? ", as whole rows: there is no key."
                : ", by the key " + String.join(", ", result.key()) + "."));
    ComparisonResult.Counts counts = result.counts();
    if (counts.repeatedKeys() > 0) {
      out.println("The key is not unique: " + count(counts.repeatedKeys(), "value") + " repeated.");
    }
    result.notes().forEach(out::println);
    result.hidden().forEach(out::println);
    result.gaps().forEach(out::println);
    if (!result.differences().isEmpty()) {
      out.println();
      result.differences().forEach(difference -> print(difference, out));
      long hidden = counts.differences() - result.differences().size();
      if (hidden > 0) {
        out.printf(Locale.ROOT, "... and %,d more.%n", hidden);
      }
      out.println();
    }
    out.println(summary(result));
    out.flush();
  }

  private static void print(ComparisonResult.Difference difference, PrintWriter out) {
    out.println(difference.headline());
    int width =
        difference.columns().stream().mapToInt(each -> each.column().length()).max().orElse(0);
    for (ComparisonResult.ColumnDifference column : difference.columns()) {
      String padding = " ".repeat(width - column.column().length());
      out.println("  " + column.column() + padding + "  from " + column.values().from());
      out.println("  " + " ".repeat(width) + "  to   " + column.values().to());
    }
  }

  private static String summary(ComparisonResult result) {
    ComparisonResult.Counts counts = result.counts();
    if (result.matches()) {
      return result.hidden().isEmpty()
          ? "Equal: " + count(counts.same(), "row") + "."
          : "The visible data matches: "
              + count(counts.same(), "row")
              + ". What is hidden was not compared.";
    }
    if (counts.differences() == 0) {
      return "Not verified: "
          + count(result.gaps().size(), "column")
          + " could not be compared. The others are equal in "
          + count(counts.same(), "row")
          + ".";
    }
    return String.format(
        Locale.ROOT,
        "Different: %s the same, %,d differing, %,d only in from, %,d only in to.",
        count(counts.same(), "row"),
        counts.differing(),
        counts.alone().from(),
        counts.alone().to());
  }

  private static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
