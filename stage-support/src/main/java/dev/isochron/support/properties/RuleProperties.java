package dev.isochron.support.properties;

import dev.isochron.fault.PropertyNames;
import dev.isochron.values.ValueRules;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The properties that say what becomes of values. */
public final class RuleProperties {
  private RuleProperties() {}

  public static ValueRules ofSink(StageProperties properties) {
    return shared(properties)
        .withEmptyStringAsNull(properties.flag(PropertyNames.EMPTY_STRING_AS_NULL).orElse(false));
  }

  private static ValueRules shared(StageProperties properties) {
    ValueRules rules =
        ValueRules.DEFAULT.with(
            properties
                .parsed(
                    PropertyNames.WALL_CLOCK_ZONE,
                    "Use a zone such as Europe/Lisbon, or an offset such as +05:45.",
                    ZoneId::of)
                .orElse(ZoneOffset.UTC));
    return rules.with(onPrecisionLoss(properties));
  }

  public static ValueRules ofSource(StageProperties properties) {
    return shared(properties).with(onInvalidValue(properties));
  }

  public static ValueRules.OnInvalidValue onInvalidValue(StageProperties properties) {
    return properties
        .choice(PropertyNames.ON_INVALID_VALUE, ValueRules.OnInvalidValue.class)
        .orElse(ValueRules.OnInvalidValue.FAIL);
  }

  public static ValueRules.OnPrecisionLoss onPrecisionLoss(StageProperties properties) {
    return properties
        .choice(PropertyNames.ON_PRECISION_LOSS, ValueRules.OnPrecisionLoss.class)
        .orElse(ValueRules.OnPrecisionLoss.FAIL);
  }
}
