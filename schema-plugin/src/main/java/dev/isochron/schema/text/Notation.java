package dev.isochron.schema.text;

import dev.isochron.values.Judge;
import dev.isochron.values.UnfitValueException;
import java.util.Optional;

/** The ways in which people write the values of one type. It is given text with no padding. */
interface Notation {
  /**
   * Gives what a record stores. Throws a {@link TwoReadingsException} for text that stays
   * ambiguous.
   */
  Object read(String text, Context context, Judge judge) throws UnfitValueException;

  default Optional<Habit> shownBy(String text) {
    return Optional.empty();
  }

  /** The property that could make an invalid value valid. */
  default Optional<String> property() {
    return Optional.empty();
  }
}
