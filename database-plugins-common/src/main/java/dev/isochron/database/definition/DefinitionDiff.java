package dev.isochron.database.definition;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
import dev.isochron.fault.MessageText;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * How the keys, indexes, constraints, defaults and comments of two tables differ. Things are
 * matched by what they do, since a copy may have had to rename them.
 */
public final class DefinitionDiff {
  private DefinitionDiff() {}

  /**
   * Each line starts with missing, extra or changed. Columns that only one table has are left out.
   */
  public static List<String> lines(Database first, Table expected, Database second, Table found) {
    try {
      boolean isSameProduct =
          DefinitionReader.of(first).product().equals(DefinitionReader.of(second).product());
      TableFeatures wanted = new TableFeatures(DefinitionReader.of(first), expected, isSameProduct);
      TableFeatures given = new TableFeatures(DefinitionReader.of(second), found, isSameProduct);
      List<String> lines = new ArrayList<>();
      wanted.notIn(given).forEach(feature -> lines.add("missing: " + feature));
      given.notIn(wanted).forEach(feature -> lines.add("extra: " + feature));
      wanted
          .settings()
          .forEach(
              (subject, setting) -> {
                TableFeatures.Feature other = given.settings().get(subject);
                if (other != null && !other.meaning.equals(setting.meaning)) {
                  lines.add(changeOf(setting, other));
                }
              });
      lines.replaceAll(MessageText::line);
      return lines;
    } catch (SQLException e) {
      throw first.failure(
          "Could not compare the tables' definitions",
          e,
          "Check that the user may read the catalog.");
    }
  }

  private static String changeOf(TableFeatures.Feature expected, TableFeatures.Feature found) {
    if (found.meaning.isEmpty()) {
      return "missing: " + expected;
    }
    return expected.meaning.isEmpty()
        ? "extra: " + found
        : "changed: " + expected.subject + " is " + found.text + ", expected " + expected.text;
  }
}
