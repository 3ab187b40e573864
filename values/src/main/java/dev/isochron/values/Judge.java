package dev.isochron.values;

import java.time.ZoneId;

/** Applies a stage's rules while the values of one column are converted. Not thread-safe. */
public final class Judge {
  private final ValueRules rules;
  private boolean truncated;

  public Judge(ValueRules rules) {
    this.rules = rules;
  }

  ZoneId zone() {
    return rules.wallClockZone();
  }

  /** Returns if the rules let the caller drop digits; the reason completes "the value ...". */
  public void dropDigits(String reason) throws UnfitValueException {
    drop(rules.truncates(), reason);
  }

  public void dropDigitsBelowMicrosecond() throws UnfitValueException {
    drop(!rules.isStrict(), "has digits below a microsecond");
  }

  private void drop(boolean allowed, String reason) throws UnfitValueException {
    if (!allowed) {
      throw UnfitValueException.precisionLoss(reason);
    }
    truncated = true;
  }

  /** Whether digits were dropped since the last call, in however many steps. */
  public boolean takeTruncated() {
    boolean result = truncated;
    truncated = false;
    return result;
  }
}
