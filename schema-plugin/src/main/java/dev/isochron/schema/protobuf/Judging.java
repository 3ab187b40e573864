package dev.isochron.schema.protobuf;

import dev.isochron.values.Conversion;
import dev.isochron.values.Judge;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueRules;
import java.util.function.Consumer;

/** Applies the rules for digits while messages are converted. Not thread-safe. */
public final class Judging {
  private final Judge judge;
  private final Consumer<String> truncations;

  /** The listener hears the field's name for each value that loses digits. */
  public Judging(ValueRules rules, Consumer<String> truncations) {
    this.judge = new Judge(rules);
    this.truncations = truncations;
  }

  <T> Object convert(T value, Conversion<T, ?> conversion, String field)
      throws UnfitFieldException {
    try {
      Object converted = conversion.apply(value, judge);
      if (judge.takeTruncated()) {
        truncations.accept(field);
      }
      return converted;
    } catch (UnfitValueException e) {
      throw new UnfitFieldException(field, "the value " + value + " " + e.reason());
    }
  }
}
