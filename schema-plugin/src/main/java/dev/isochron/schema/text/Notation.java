package dev.isochron.schema.text;

import dev.isochron.values.ConversionContext;
import dev.isochron.values.UnfitValueException;
import java.util.Optional;

/** The ways in which people write the values of one type. It is given text with no padding. */
interface Notation {
  /**
   * Gives what a record stores. Throws a {@link AmbiguousValueException} for text that stays
   * ambiguous.
   */
  Object read(String text, CellContext context, ConversionContext conversion)
      throws UnfitValueException;

  default Optional<FormatHint> shownBy(String text) {
    return Optional.empty();
  }

  /** The property that could make an invalid value valid. */
  default Optional<String> property() {
    return Optional.empty();
  }
}
