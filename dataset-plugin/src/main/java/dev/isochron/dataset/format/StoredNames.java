package dev.isochron.dataset.format;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Maps field names to the names in the files. Each name is mapped on its own, so runs with
 * different schemas agree, and distinct names stay distinct. Stored files depend on these rules.
 */
public final class StoredNames {
  /** Spark, Hive and DuckDB would replace such a field by the value in the file's path. */
  private static final Pattern LIKE_A_PARTITION_KEY =
      Pattern.compile("(?i)(year|month|day|hour|minute)_*");

  private static final Pattern LIKE_AN_ESCAPE = Pattern.compile("_x[0-9A-F]{4}");

  private final FileSetFormat format;

  public StoredNames(FileSetFormat format) {
    this.format = format;
  }

  public String of(String name, boolean isTopLevel) {
    if (isTopLevel && LIKE_A_PARTITION_KEY.matcher(name).matches()) {
      return name + "_";
    }
    StringBuilder stored = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (isAllowed(c, i == 0) && !wouldBeginAnEscape(name, i)) {
        stored.append(c);
      } else {
        stored.append(String.format("_x%04X_", (int) c));
      }
    }
    return stored.toString();
  }

  private boolean isAllowed(char c, boolean isFirst) {
    boolean isLetterOrDigit = isFirst ? Character.isLetter(c) : Character.isLetterOrDigit(c);
    return c == '_' || (isLetterOrDigit && (c < 128 || format == FileSetFormat.PARQUET));
  }

  private boolean wouldBeginAnEscape(String name, int start) {
    Matcher escape = LIKE_AN_ESCAPE.matcher(name).region(start, name.length());
    if (!escape.lookingAt() || escape.end() == name.length()) {
      return false;
    }
    char next = name.charAt(escape.end());
    return next == '_' || !isAllowed(next, false);
  }
}
