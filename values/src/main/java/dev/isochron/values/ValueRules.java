package dev.isochron.values;

import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import javax.annotation.Nullable;

/** A stage's choices about zones and about values that do not fit. */
public final class ValueRules implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final ValueRules DEFAULT =
      new ValueRules(ZoneOffset.UTC, WallClockType.TIMESTAMP, OnInvalidValue.FAIL, null);

  /** The field type inferred for a date and time with no zone. */
  public enum WallClockType {
    TIMESTAMP,
    DATETIME
  }

  /** What a source does with a value that its field cannot hold. */
  public enum OnInvalidValue {
    FAIL,
    NULL,
    ERROR
  }

  /** What a stage does when a non-zero digit would be dropped. */
  public enum OnPrecisionLoss {
    FAIL,
    TRUNCATE
  }

  private final ZoneId wallClockZone;
  private final WallClockType wallClockType;
  private final OnInvalidValue onInvalidValue;
  @Nullable private final OnPrecisionLoss onPrecisionLoss;

  private ValueRules(
      ZoneId wallClockZone,
      WallClockType wallClockType,
      OnInvalidValue onInvalidValue,
      @Nullable OnPrecisionLoss onPrecisionLoss) {
    this.wallClockZone = wallClockZone;
    this.wallClockType = wallClockType;
    this.onInvalidValue = onInvalidValue;
    this.onPrecisionLoss = onPrecisionLoss;
  }

  public ValueRules with(ZoneId zone) {
    return new ValueRules(zone.normalized(), wallClockType, onInvalidValue, onPrecisionLoss);
  }

  public ValueRules with(WallClockType type) {
    return new ValueRules(wallClockZone, type, onInvalidValue, onPrecisionLoss);
  }

  public ValueRules with(OnInvalidValue policy) {
    return new ValueRules(wallClockZone, wallClockType, policy, onPrecisionLoss);
  }

  public ValueRules with(OnPrecisionLoss policy) {
    return new ValueRules(wallClockZone, wallClockType, onInvalidValue, policy);
  }

  public ZoneId wallClockZone() {
    return wallClockZone;
  }

  public WallClockType wallClockType() {
    return wallClockType;
  }

  public OnInvalidValue onInvalidValue() {
    return onInvalidValue;
  }

  public boolean truncates() {
    return onPrecisionLoss == OnPrecisionLoss.TRUNCATE;
  }

  /** Only an explicit {@code fail} protects digits below a microsecond, and empty text. */
  public boolean isStrict() {
    return onPrecisionLoss == OnPrecisionLoss.FAIL;
  }
}
