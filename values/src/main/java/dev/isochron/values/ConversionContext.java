package dev.isochron.values;

import java.time.ZoneId;

/** Applies a stage's rules while the values of one column are converted. Not thread-safe. */
public final class ConversionContext {
  private final ValueRules rules;
  private boolean truncated;

  public ConversionContext(ValueRules rules) {
    this.rules = rules;
  }

  ZoneId zone() {
    return rules.wallClockZone();
  }

  /** Returns if the rules let the caller drop digits; the reason completes "the value ...". */
  public void dropDigits(String reason) throws UnfitValueException {
    if (!rules.truncates()) {
      throw UnfitValueException.precisionLoss(reason);
    }
    truncated = true;
  }

  public void dropDigitsBelowMicrosecond() throws UnfitValueException {
    if (rules.onPrecisionLoss() == ValueRules.OnPrecisionLoss.FAIL) {
      throw UnfitValueException.belowMicrosecond();
    }
    truncated = true;
  }

  /** For this many nanoseconds of a time. The reason is for a microsecond or more. */
  public void dropNanos(long nanos, String reason) throws UnfitValueException {
    if (nanos < 1_000) {
      dropDigitsBelowMicrosecond();
    } else {
      dropDigits(reason);
    }
  }

  /** Whether digits were dropped since the last call, in however many steps. */
  public boolean takeTruncated() {
    boolean result = truncated;
    truncated = false;
    return result;
  }
}
