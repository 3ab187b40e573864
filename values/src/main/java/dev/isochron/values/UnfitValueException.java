package dev.isochron.values;

/** A value that its destination cannot hold exactly. The message completes "the value ...". */
public final class UnfitValueException extends Exception {
  private static final long serialVersionUID = 1L;

  private final boolean precisionLoss;

  private UnfitValueException(String reason, boolean precisionLoss) {
    // No stack trace: a table can hold millions of these, and the column says where.
    super(reason, null, false, false);
    this.precisionLoss = precisionLoss;
  }

  public static UnfitValueException invalid(String reason) {
    return new UnfitValueException(reason, false);
  }

  static UnfitValueException precisionLoss(String reason) {
    return new UnfitValueException(reason, true);
  }

  /** Whether truncating would make the value fit. */
  public boolean isPrecisionLoss() {
    return precisionLoss;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
