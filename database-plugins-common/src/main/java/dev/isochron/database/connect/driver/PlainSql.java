package dev.isochron.database.connect.driver;

import java.util.regex.Pattern;

/** Recognizes SQL whose effects on the session end with its transaction. In doubt it says no. */
final class PlainSql {
  private static final Pattern PLAIN_START =
      Pattern.compile(
          "(?i)[\\s(]*(SELECT|WITH|INSERT|UPDATE|DELETE|MERGE|TRUNCATE|EXPLAIN|SHOW|COMMENT|DROP|(CREATE|ALTER) TABLE|CREATE (UNIQUE )?INDEX)\\b");

  /** A second statement, a variable, a temporary table, or a function that locks or sets. */
  private static final Pattern SESSION_STATE =
      Pattern.compile(
          "(?i)[;#]|(?<!@)@(?!@)|\\b(pg_temp|INTO\\s+TEMP|DBMS_(?!RANDOM))|(_lock|_lock_shared|applock|\\bset_config)\\s*\\(");

  private PlainSql() {}

  static boolean matches(String sql) {
    return PLAIN_START.matcher(sql).lookingAt() && !SESSION_STATE.matcher(sql).find();
  }
}
