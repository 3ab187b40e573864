package dev.isochron.dataset.format;

import javax.annotation.Nullable;

/** Converts one value, on its way into a file or out of one. */
@FunctionalInterface
interface ValueConverter {
  @Nullable
  Object apply(@Nullable Object value);
}
