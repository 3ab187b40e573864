package dev.isochron.database.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The names that a piece of SQL mentions, to find the tables that it may read without running it.
 * Aliases and keywords count as names, so it errs only towards too many.
 */
public final class SqlNames {
  private static final String PART = "[\\p{L}\\p{N}_$#]++|\"(?:[^\"]|\"\")*+\"|\\[(?:[^]]|]])*+]";
  private static final Pattern PART_OR_DOT = Pattern.compile(PART + "|\\.");
  private static final Pattern TOKEN =
      Pattern.compile(
          SqlLexer.LINE_COMMENT
              + "|"
              + SqlLexer.BLOCK_COMMENT
              + "|(?<!\\w)[nN]?[qQ]'(?:\\[.*?]|\\{.*?}|\\(.*?\\)|<.*?>|(?<mark>\\S).*?\\k<mark>)'"
              + "|'(?<string>(?:[^']++|'')*+)'"
              + "|\\(\\s*\\*\\s*\\)|(?<star>\\*)"
              + "|(?<name>(?:"
              + PART
              + ")(?:(?:\\s*\\.)++\\s*(?:"
              + PART
              + "))*+)",
          Pattern.DOTALL);
  private static final Pattern RUNS_STRINGS =
      Pattern.compile("(?i)\\b(exec(ute)?|sp_executesql)\\b");

  /** Oracle takes no more than 1,000 items after IN. */
  private static final int NAMES_PER_QUERY = 500;

  private final UnaryOperator<String> folding;
  private final Set<List<String>> names = new LinkedHashSet<>();
  private boolean hasStar;

  /** The folding gives the stored form of a name that is not quoted. */
  public SqlNames(String sql, UnaryOperator<String> folding) {
    this.folding = folding;
    scan(sql, RUNS_STRINGS.matcher(sql).find());
  }

  private void scan(String sql, boolean stringsAreCode) {
    for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
      hasStar |= token.group("star") != null;
      if (token.group("name") != null) {
        names.add(parts(token.group("name")));
      } else if (stringsAreCode && token.group("string") != null) {
        scan(token.group("string").replace("''", "'"), true);
      }
    }
  }

  /** A part that is left out, as in {@code shop..orders}, is empty. */
  private List<String> parts(String name) {
    List<String> parts = new ArrayList<>(Collections.singleton(""));
    for (Matcher token = PART_OR_DOT.matcher(name); token.find(); ) {
      if (token.group().equals(".")) {
        parts.add("");
      } else {
        parts.set(parts.size() - 1, unquoted(token.group()));
      }
    }
    return parts;
  }

  private String unquoted(String part) {
    if (!part.startsWith("\"") && !part.startsWith("[")) {
      return folding.apply(part);
    }
    String close = part.substring(part.length() - 1);
    return part.substring(1, part.length() - 1).replace(close + close, close);
  }

  /** Each name's parts, outermost first. */
  public Set<List<String>> all() {
    return Collections.unmodifiableSet(names);
  }

  /** A name with no schema counts only if this schema is one in which the server looks for it. */
  public boolean mentions(String schema, String object, boolean isSearched) {
    for (List<String> parts : names) {
      for (int i = 0; i < parts.size(); i++) {
        String qualifier = i == 0 ? "" : parts.get(i - 1);
        if (parts.get(i).equalsIgnoreCase(object)
            && (qualifier.isEmpty() ? isSearched : qualifier.equalsIgnoreCase(schema))) {
          return true;
        }
      }
    }
    return false;
  }

  public boolean maySelect(String column) {
    return hasStar || names.stream().flatMap(List::stream).anyMatch(column::equalsIgnoreCase);
  }

  /** Runs a catalog query that ends in a column, for the rows where that holds a part of a name. */
  public <T> List<T> lookUp(Connection connection, String sql, CatalogQuery.RowMapper<T> mapper)
      throws SQLException {
    List<String> parts =
        names.stream().flatMap(List::stream).distinct().collect(Collectors.toList());
    List<T> rows = new ArrayList<>();
    for (int start = 0; start < parts.size(); start += NAMES_PER_QUERY) {
      List<String> some = parts.subList(start, Math.min(parts.size(), start + NAMES_PER_QUERY));
      String list = String.join(", ", Collections.nCopies(some.size(), "?"));
      rows.addAll(CatalogQuery.list(connection, sql + " IN (" + list + ")", some, mapper));
    }
    return rows;
  }
}
