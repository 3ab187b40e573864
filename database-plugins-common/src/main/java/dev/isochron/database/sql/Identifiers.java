package dev.isochron.database.sql;

import dev.isochron.database.table.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** Quoting names for SQL, and reading the table names that users type. */
public final class Identifiers {
  /** As in standard SQL and Oracle. */
  public static final Identifiers FOLDED_TO_UPPER_CASE =
      new Identifiers("\"", "\"", name -> name.toUpperCase(Locale.ROOT));

  /** As in PostgreSQL and Redshift. */
  public static final Identifiers FOLDED_TO_LOWER_CASE =
      new Identifiers("\"", "\"", name -> name.toLowerCase(Locale.ROOT));

  /** Users quote in whichever style they know. */
  private static final Pattern PART =
      Pattern.compile(
          "\\G\\s*(?:\"((?:[^\"]|\"\")+)\"|`((?:[^`]|``)+)`|\\[((?:[^]]|]])+)]"
              + "|([^.\"`\\[\\s][^.]*?))\\s*(\\.(?!$)|$)");

  private static final String CLOSING_QUOTES = "\"`]";
  private static final int UNQUOTED = 4;

  private final UnaryOperator<String> quoting;
  private final UnaryOperator<String> fold;

  /** The fold gives the case in which the database stores a name that was not quoted. */
  public Identifiers(String open, String close, UnaryOperator<String> fold) {
    this(name -> open + name.replace(close, close + close) + close, fold);
  }

  /** For GoogleSQL and SQL Server, where doubling the closing quote is not all that it takes. */
  public Identifiers(UnaryOperator<String> quoting, UnaryOperator<String> fold) {
    this.quoting = quoting;
    this.fold = fold;
  }

  public String quote(String name) {
    return quoting.apply(name);
  }

  public String quote(TableName name) {
    return name.parts().stream().map(this::quote).collect(Collectors.joining("."));
  }

  /** Quoted names between commas, each after the prefix. */
  public String list(String prefix, List<String> names) {
    return names.stream().map(name -> prefix + quote(name)).collect(Collectors.joining(", "));
  }

  /** A typed name as the database would store it, had it stood in a CREATE statement. */
  public List<String> asCreated(String typed) {
    List<List<String>> readings = new ArrayList<>(readings(typed));
    // The last reading is the text as one name, unless an earlier one is the same.
    boolean endsWhole =
        readings.size() > 1
            && readings.get(readings.size() - 1).equals(Collections.singletonList(typed));
    return readings.get(readings.size() - (endsWhole ? 2 : 1));
  }

  /**
   * A name from elsewhere. A plain one in a single case takes the database's, to need no quotes.
   */
  public String adopted(String name) {
    return name.matches("[a-z_][a-z0-9_]*|[A-Z_][A-Z0-9_]*") ? fold.apply(name) : name;
  }

  /** What the typed names could mean, likeliest first. A table's own qualifier wins. */
  public List<TableName> readings(@Nullable String schema, String table) {
    List<TableName> names = new ArrayList<>();
    for (List<String> tableParts : readings(table)) {
      if (schema == null || tableParts.size() > 1) {
        names.add(new TableName(tableParts));
        continue;
      }
      for (List<String> schemaParts : readings(schema)) {
        List<String> parts = new ArrayList<>(schemaParts);
        parts.addAll(tableParts);
        names.add(new TableName(parts));
      }
    }
    return names;
  }

  /** As typed; as the database would fold it; and as one name that happens to hold dots. */
  private Set<List<String>> readings(String typed) {
    List<String> exact = new ArrayList<>();
    List<String> folded = new ArrayList<>();
    Matcher part = PART.matcher(typed);
    int end = 0;
    while (end < typed.length() && part.find()) {
      for (int group = 1; group < UNQUOTED; group++) {
        if (part.group(group) != null) {
          String quote = CLOSING_QUOTES.substring(group - 1, group);
          exact.add(part.group(group).replace(quote + quote, quote));
          folded.add(exact.get(exact.size() - 1));
        }
      }
      if (part.group(UNQUOTED) != null) {
        exact.add(part.group(UNQUOTED));
        folded.add(fold.apply(part.group(UNQUOTED)));
      }
      end = part.end();
    }
    Set<List<String>> readings = new LinkedHashSet<>();
    if (end > 0 && end == typed.length() && exact.size() <= 3) {
      readings.add(exact);
      readings.add(folded);
    }
    readings.add(Collections.singletonList(typed));
    return readings;
  }
}
