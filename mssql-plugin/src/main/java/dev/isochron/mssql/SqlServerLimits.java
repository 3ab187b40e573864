package dev.isochron.mssql;

import dev.isochron.database.table.Column;
import dev.isochron.values.Conversion;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.Limits;
import dev.isochron.values.UnfitValueException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Checks for the values that SQL Server changes without an error. */
final class SqlServerLimits {
  private static final Pattern GUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** By a millisecond's last digit, how far it lies above one that ends in 0, 3 or 7. */
  private static final int[] MILLIS_ABOVE_A_TICK = {0, 1, 2, 0, 1, 2, 3, 0, 1, 2};

  private SqlServerLimits() {}

  /** A datetime counts 1/300 s. The server rounds to the nearest, even into the next day. */
  static LocalDateTime threeHundredths(LocalDateTime value, ConversionContext context)
      throws UnfitValueException {
    LocalDateTime kept = floorToTick(value);
    if (!kept.equals(value)) {
      context.dropDigits(
          "has milliseconds that do not end in 0, 3 or 7, which the type would round");
    }
    return kept;
  }

  static LocalDateTime floorToTick(LocalDateTime value) {
    int excess = MILLIS_ABOVE_A_TICK[value.get(ChronoField.MILLI_OF_SECOND) % 10];
    return value.truncatedTo(ChronoUnit.MILLIS).minus(excess, ChronoUnit.MILLIS);
  }

  static LocalDateTime wholeMinutes(LocalDateTime value, ConversionContext context)
      throws UnfitValueException {
    LocalDateTime kept = value.truncatedTo(ChronoUnit.MINUTES);
    if (!kept.equals(value)) {
      context.dropDigits("has seconds, which the type would round");
    }
    return kept;
  }

  /** There is no NaN or infinity, and a number below the normal range can become zero. */
  static <T extends Number> Conversion<T, T> floating(double leastNormal) {
    return Limits.<T>finite()
        .then(
            (value, context) -> {
              double size = Math.abs(value.doubleValue());
              if (size != 0 && size < leastNormal) {
                throw UnfitValueException.invalid("is too close to zero for the type");
              }
              return value;
            });
  }

  /** For a column that was made while ANSI_PADDING was off. */
  static <T> Conversion<T, T> untrimmed(Column column, Predicate<T> endsInPadding) {
    return (value, context) -> {
      if (column.has(Column.Trait.TRIMS_ENDS) && endsInPadding.test(value)) {
        throw UnfitValueException.invalid(
            "would lose its end, since the column has no ANSI_PADDING");
      }
      return value;
    };
  }

  /** The server ignores whatever follows the 36th character. */
  static String guid(String value, ConversionContext context) throws UnfitValueException {
    if (!GUID.matcher(value).matches()) {
      throw UnfitValueException.invalid("is not a GUID of 36 characters");
    }
    return value;
  }
}
