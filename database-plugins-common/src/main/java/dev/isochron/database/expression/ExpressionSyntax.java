package dev.isochron.database.expression;

import dev.isochron.values.Kind;
import java.util.List;
import java.util.stream.Collectors;

/** What a database spells in its own way, in a translated expression. */
public interface ExpressionSyntax {
  String string(String text);

  default String bytes(String hex) {
    return "X'" + hex + "'";
  }

  /** NULL if any of them is. */
  default String concatenation(List<String> parts) {
    return "(" + String.join(" || ", parts) + ")";
  }

  /** An integer with 64 bits and a sign, so that sums and products have room. */
  default String widened(String integer) {
    return "CAST(" + integer + " AS BIGINT)";
  }

  /** A literal for the instant that is this date and time in UTC. */
  default String instant(String clock) {
    return string(clock + "+00");
  }

  /**
   * The default of a column that takes the time of the insert, which is an instant or a wall clock.
   */
  default String now(Kind<?> kind, int digits) {
    return kind == Kind.INSTANT ? "CURRENT_TIMESTAMP" : "LOCALTIMESTAMP";
  }

  /** The same for a wall clock that shows UTC. */
  default String nowInUtc(int digits) {
    return "(CURRENT_TIMESTAMP AT TIME ZONE 'UTC')";
  }

  /** A new UUID. */
  default String uuid() throws UntranslatableException {
    throw UntranslatableException.of("a new UUID");
  }

  /** Whether the text is a list, between commas, of some of the members. */
  default String isSubset(String text, List<String> members) throws UntranslatableException {
    throw UntranslatableException.of("a set");
  }

  /** A regular expression for {@link #isSubset}, which reads the same in Java, ICU and PCRE. */
  static String subsetPattern(List<String> members) {
    String any =
        members.stream()
            .map(member -> member.replaceAll("\\p{Punct}", "\\\\$0"))
            .collect(Collectors.joining("|", "(", ")"));
    return "\\A(" + any + "(," + any + ")*)?\\z";
  }

  /** True or NULL for a JSON document, and never for other text. */
  default String isJson(String text) {
    return "(" + text + " IS NULL OR " + text + " IS JSON)";
  }
}
