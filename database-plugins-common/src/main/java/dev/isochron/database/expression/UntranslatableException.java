package dev.isochron.database.expression;

/** An expression is outside the part of SQL whose meaning is certain in two databases. */
public final class UntranslatableException extends Exception {
  /** The reason is a phrase with no full stop. */
  public UntranslatableException(String reason) {
    super(reason, null, false, false);
  }

  static UntranslatableException of(String what) {
    return new UntranslatableException(what + " has no certain translation");
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
