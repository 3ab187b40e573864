package dev.isochron.schema.definition;

import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import java.util.function.Supplier;

/** A key of a definition, for errors to point at. */
public final class KeyPath {
  private final String definition;
  private final String key;
  private final int line;

  KeyPath(String definition, String key, int line) {
    this.definition = definition;
    this.key = key;
    this.line = line;
  }

  /** The problem and the remedy are whole sentences. */
  public FaultException fault(String problem, String remedy) {
    return fault(problem, remedy, Category.SETTINGS);
  }

  public FaultException fault(String problem, String remedy, Category category) {
    return new FaultException(
        Fault.of(this + ": " + problem, remedy, SchemaProperty.SCHEMAS).in(category));
  }

  /** Runs the work, and reports an {@link UnusableSchemaException} as a fault at this key. */
  public <T> T locatingErrorsIn(Supplier<T> work) {
    try {
      return work.get();
    } catch (UnusableSchemaException e) {
      throw fault(e.problem(), e.remedy());
    }
  }

  KeyPath below(String step, int otherLine) {
    return new KeyPath(
        definition,
        key.isEmpty() || step.startsWith("[") ? key + step : key + "." + step,
        otherLine > 0 ? otherLine : line);
  }

  @Override
  public String toString() {
    return definition + (key.isEmpty() ? "" : ", key " + MessageText.value(key)) + ", line " + line;
  }
}
