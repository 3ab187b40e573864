package dev.isochron.fault;

/** Whose trouble a fault is. */
public enum Category {
  /** A property, a field or the user's SQL. */
  SETTINGS,
  /** A value or a row. */
  DATA,
  ACCESS,
  NETWORK,
  /** A file system, or a file in it. */
  STORAGE,
  /** Whatever else the database failed at. */
  DATABASE;

  /** By the standard's classes of SQLSTATE. */
  public static Category ofState(String state) {
    if (state.startsWith("28") || state.equals("42501")) {
      return ACCESS;
    }
    if (state.startsWith("08")) {
      return NETWORK;
    }
    if (state.matches("2[123].*")) {
      return DATA;
    }
    return state.matches("(42|3[DF]).*") ? SETTINGS : DATABASE;
  }
}
