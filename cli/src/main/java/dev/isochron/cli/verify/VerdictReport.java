package dev.isochron.cli.verify;

import java.io.PrintWriter;
import java.util.Locale;

/** Prints a verdict, with its summary as the last line. */
public final class VerdictReport {
  private VerdictReport() {}

  public static void print(Verdict verdict, PrintWriter out) {
    for (Side side : Side.values()) {
      out.printf(
          "%-5s %s, %s%n",
          side + ":", verdict.tables().on(side), count(verdict.rows().on(side), "row"));
    }
    out.println(
        "Compared "
            + count(verdict.comparedColumns(), "column")
            + (verdict.key().isEmpty()
                ? ", as whole rows: there is no key."
                : ", by the key " + String.join(", ", verdict.key()) + "."));
    Verdict.Counts counts = verdict.counts();
    if (counts.repeatedKeys() > 0) {
      out.println("The key is not unique: " + count(counts.repeatedKeys(), "value") + " repeated.");
    }
    verdict.notes().forEach(out::println);
    verdict.hidden().forEach(out::println);
    verdict.gaps().forEach(out::println);
    if (!verdict.differences().isEmpty()) {
      out.println();
      verdict.differences().forEach(difference -> print(difference, out));
      long hidden = counts.differences() - verdict.differences().size();
      if (hidden > 0) {
        out.printf(Locale.ROOT, "... and %,d more.%n", hidden);
      }
      out.println();
    }
    out.println(summary(verdict));
    out.flush();
  }

  private static void print(Verdict.Difference difference, PrintWriter out) {
    out.println(difference.headline());
    int width =
        difference.columns().stream().mapToInt(each -> each.column().length()).max().orElse(0);
    for (Verdict.ColumnDifference column : difference.columns()) {
      String padding = " ".repeat(width - column.column().length());
      out.println("  " + column.column() + padding + "  from " + column.values().from());
      out.println("  " + " ".repeat(width) + "  to   " + column.values().to());
    }
  }

  private static String summary(Verdict verdict) {
    Verdict.Counts counts = verdict.counts();
    if (verdict.matches()) {
      return verdict.hidden().isEmpty()
          ? "Equal: " + count(counts.same(), "row") + "."
          : "The visible data matches: "
              + count(counts.same(), "row")
              + ". What is hidden was not compared.";
    }
    if (counts.differences() == 0) {
      return "Not verified: "
          + count(verdict.gaps().size(), "column")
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
