package dev.isochron.schema.text;

import dev.isochron.values.ConversionContext;
import dev.isochron.values.UnfitValueException;
import java.util.Optional;

/** The ways in which people write the values of one type. It is given text with no padding. */
interface Notation {
  /** Returns the record's value. Throws {@link AmbiguousValueException} if it could be two. */
  Object read(String text, ColumnHints hints, ConversionContext context) throws UnfitValueException;

  default Optional<FormatHint> hintIn(String text) {
    return Optional.empty();
  }

  /** The property that could make an invalid value valid. */
  default Optional<String> property() {
    return Optional.empty();
  }
}
