package dev.isochron.database.ddl;

import java.util.function.IntFunction;

/** How a database spells the few tables that Isochron creates for itself. */
public final class OwnTableRules {
  private static final String STANDARD_CREATE = "CREATE TABLE %s (%s, PRIMARY KEY (%s))";

  private final String number;
  private final IntFunction<String> text;
  private final String longText;
  private final String timestamp;
  private final String create;

  /**
   * The types for 64-bit integers, for so many characters of any script, for text of any length,
   * and for microseconds. If the last has no zone, it will hold UTC.
   */
  public OwnTableRules(String number, IntFunction<String> text, String longText, String timestamp) {
    this(number, text, longText, timestamp, STANDARD_CREATE);
  }

  private OwnTableRules(
      String number, IntFunction<String> text, String longText, String timestamp, String create) {
    this.number = number;
    this.text = text;
    this.longText = longText;
    this.timestamp = timestamp;
    this.create = create;
  }

  /** A format that takes the arguments of {@link #create}. */
  public OwnTableRules createdBy(String format) {
    return new OwnTableRules(number, text, longText, timestamp, format);
  }

  public String number() {
    return number;
  }

  public String text(int length) {
    return text.apply(length);
  }

  public String longText() {
    return longText;
  }

  public String timestamp() {
    return timestamp;
  }

  /** The columns are definitions, and the key is names, each between commas. */
  public String create(String quotedTable, String columns, String key) {
    return String.format(create, quotedTable, columns, key);
  }
}
