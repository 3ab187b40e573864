package dev.isochron.dataset.recipe;

import dev.isochron.dataset.schema.DatasetProperty;
import dev.isochron.fault.Fault;

/** What is wrong with a line of a recipe, before its number is added. */
final class BadLineException extends RuntimeException {
  private final String remedy;

  /** The problem has no full stop. */
  BadLineException(String problem, String remedy) {
    super(problem);
    this.remedy = remedy;
  }

  Fault at(int line) {
    return Fault.of(
        "Line " + line + " of the recipe: " + getMessage() + ".", remedy, DatasetProperty.RECIPE);
  }
}
