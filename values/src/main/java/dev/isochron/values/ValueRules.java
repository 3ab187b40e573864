package dev.isochron.values;

import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A stage's choices about zones and about values that do not fit. */
public final class ValueRules implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final ValueRules DEFAULT =
      new ValueRules(
          ZoneOffset.UTC,
          WallClockType.TIMESTAMP,
          OnInvalidValue.FAIL,
          OnPrecisionLoss.FAIL,
          false);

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
    /** Drops only digits below a microsecond. */
    MICROS,
    TRUNCATE
  }

  private final ZoneId wallClockZone;
  private final WallClockType wallClockType;
  private final OnInvalidValue onInvalidValue;
  private final OnPrecisionLoss onPrecisionLoss;
  private final boolean emptyStringAsNull;

  private ValueRules(
      ZoneId wallClockZone,
      WallClockType wallClockType,
      OnInvalidValue onInvalidValue,
      OnPrecisionLoss onPrecisionLoss,
      boolean emptyStringAsNull) {
    this.wallClockZone = wallClockZone;
    this.wallClockType = wallClockType;
    this.onInvalidValue = onInvalidValue;
    this.onPrecisionLoss = onPrecisionLoss;
    this.emptyStringAsNull = emptyStringAsNull;
  }

  public ValueRules with(ZoneId zone) {
    return new ValueRules(
        zone.normalized(), wallClockType, onInvalidValue, onPrecisionLoss, emptyStringAsNull);
  }

  public ValueRules with(WallClockType type) {
    return new ValueRules(wallClockZone, type, onInvalidValue, onPrecisionLoss, emptyStringAsNull);
  }

  public ValueRules with(OnInvalidValue policy) {
    return new ValueRules(wallClockZone, wallClockType, policy, onPrecisionLoss, emptyStringAsNull);
  }

  public ValueRules with(OnPrecisionLoss policy) {
    return new ValueRules(wallClockZone, wallClockType, onInvalidValue, policy, emptyStringAsNull);
  }

  /** Whether a column that has no empty text or bytes may store NULL in their place. */
  public ValueRules withEmptyStringAsNull(boolean allowed) {
    return new ValueRules(wallClockZone, wallClockType, onInvalidValue, onPrecisionLoss, allowed);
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

  public OnPrecisionLoss onPrecisionLoss() {
    return onPrecisionLoss;
  }

  public boolean emptyStringAsNull() {
    return emptyStringAsNull;
  }
}
