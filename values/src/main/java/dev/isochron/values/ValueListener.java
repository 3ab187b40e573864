package dev.isochron.values;

/** Hears of every value that a stage's rules let through changed, or set aside. */
public interface ValueListener {
  /** Digits of a value in this column were dropped. */
  default void truncated(String column) {}

  /** A value in this column was invalid: it became NULL, or its row became an error. */
  default void invalid(String column) {}

  /** An empty value became NULL, because this column cannot tell the two apart. */
  default void emptied(String column) {}

  /** For work whose values are counted elsewhere, or not at all. */
  ValueListener NONE = new ValueListener() {};
}
