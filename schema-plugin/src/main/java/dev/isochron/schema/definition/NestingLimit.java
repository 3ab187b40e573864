package dev.isochron.schema.definition;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Keeps a walk through nested types finite: a few named types can unfold into millions of fields.
 */
public final class NestingLimit {
  private static final int DEEPEST = 64;
  private static final int MOST_TYPES = 100_000;

  private final List<String> records = new ArrayList<>();
  private int depth;
  private int types;

  /** Around the work on any one type. */
  public <T> T within(Supplier<T> work) {
    if (++depth > DEEPEST || ++types > MOST_TYPES) {
      throw new UnusableSchemaException(
          "The schema is more than "
              + DEEPEST
              + " levels deep, or has more than "
              + MOST_TYPES
              + " fields.",
          "Use a smaller one.");
    }
    T result = work.get();
    depth--;
    return result;
  }

  /** Around the work on the fields of a named record. */
  public <T> T inRecord(String name, Supplier<T> work) {
    int earlier = records.indexOf(name);
    records.add(name);
    if (earlier >= 0) {
      throw new UnusableSchemaException(
          "The type "
              + name
              + " is recursive ("
              + String.join(" > ", records.subList(earlier, records.size()))
              + "), and a pipeline's records have a fixed depth.",
          "Use a schema in which no type holds itself.");
    }
    T result = work.get();
    records.remove(records.size() - 1);
    return result;
  }
}
