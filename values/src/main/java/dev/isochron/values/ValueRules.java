package dev.isochron.values;

import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;

/** A stage's choices about zones and about values that do not fit. */
public final class ValueRules extends Copyable<ValueRules> implements Serializable {
  public static final ValueRules DEFAULT = new ValueRules();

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

  private ZoneId wallClockZone = ZoneOffset.UTC;
  private WallClockType wallClockType = WallClockType.TIMESTAMP;
  private OnInvalidValue onInvalidValue = OnInvalidValue.FAIL;
  private OnPrecisionLoss onPrecisionLoss = OnPrecisionLoss.FAIL;
  private boolean emptyStringAsNull;

  private ValueRules() {}

  public ValueRules with(ZoneId zone) {
    return copy(rules -> rules.wallClockZone = zone.normalized());
  }

  public ValueRules with(WallClockType type) {
    return copy(rules -> rules.wallClockType = type);
  }

  public ValueRules with(OnInvalidValue policy) {
    return copy(rules -> rules.onInvalidValue = policy);
  }

  public ValueRules with(OnPrecisionLoss policy) {
    return copy(rules -> rules.onPrecisionLoss = policy);
  }

  /** Whether a column that has no empty text or bytes may store NULL in their place. */
  public ValueRules withEmptyStringAsNull(boolean allowed) {
    return copy(rules -> rules.emptyStringAsNull = allowed);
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

  @Override
  public String toString() {
    return Arrays.asList(
            wallClockZone, wallClockType, onInvalidValue, onPrecisionLoss, emptyStringAsNull)
        .toString();
  }
}
