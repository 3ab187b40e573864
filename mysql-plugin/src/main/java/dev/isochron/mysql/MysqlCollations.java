package dev.isochron.mysql;

import dev.isochron.database.expression.TextComparison;
import dev.isochron.database.expression.TextComparison.Strength;
import dev.isochron.database.sql.CatalogQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the collations of MySQL and MariaDB ignore, and which of them a server has. */
final class MysqlCollations {
  private final Set<String> known;
  private final String exact;

  MysqlCollations(Connection connection) throws SQLException {
    known =
        new HashSet<>(
            CatalogQuery.strings(
                connection,
                "SELECT collation_name FROM information_schema.collations",
                Collections.emptyList()));
    exact = MysqlServer.exactCollation(connection);
  }

  static TextComparison comparisonOf(String collation) {
    Strength strength = Strength.EXACT;
    if (collation.matches(".*_(0900|uca1400)(_nopad)?_as_ci")) {
      strength = Strength.SECONDARY;
    } else if (collation.matches("[a-z0-9]+_(0900|uca1400|unicode(_520)?)(_nopad)?(_ai)?_ci")) {
      strength = Strength.PRIMARY;
    } else if (collation.matches("(utf|ucs)[a-z0-9]+_general(_nopad)?_ci")) {
      strength = Strength.CASE_AND_LATIN_ACCENTS;
    } else if (collation.endsWith("_ci")) {
      strength = Strength.CASE;
    }
    return new TextComparison(strength, !collation.matches("|binary|.*_(0900|nopad)_.*"));
  }

  String exact() {
    return exact;
  }

  /** MariaDB lists its newer collations once, without their character sets. */
  boolean has(String collation) {
    return known.contains(collation)
        || known.contains(collation.replaceFirst("^[a-z0-9]+_(?=uca)", ""));
  }

  /** The source's own, under this server's name for it, if there is one. */
  Optional<String> equalOf(String collation) {
    return Stream.of(
            collation,
            collation.replaceFirst("^utf8_", "utf8mb3_"),
            collation.replaceFirst("^utf8mb3_", "utf8_"),
            collation.matches("utf8mb4_(0900|nopad)_bin") ? exact : collation)
        .filter(this::has)
        .findFirst();
  }

  /** The one of utf8mb4 that comes nearest. */
  String nearest(TextComparison comparison) {
    boolean pads = comparison.ignoresTrailingSpaces();
    switch (comparison.strength()) {
      case EXACT:
        return pads ? "utf8mb4_bin" : exact;
      case CASE_AND_LATIN_ACCENTS:
        return "utf8mb4_general_ci";
      case PRIMARY:
        return pads
            ? "utf8mb4_unicode_520_ci"
            : firstOf(
                "0900_ai_ci", "uca1400_nopad_ai_ci", "unicode_520_nopad_ci", "unicode_520_ci");
      default:
        return firstOf("0900_as_ci", pads ? "uca1400_as_ci" : "uca1400_nopad_as_ci");
    }
  }

  private String firstOf(String... ends) {
    return Stream.of(ends)
        .map(end -> "utf8mb4_" + end)
        .filter(this::has)
        .findFirst()
        .orElse("utf8mb4_general_ci");
  }
}
