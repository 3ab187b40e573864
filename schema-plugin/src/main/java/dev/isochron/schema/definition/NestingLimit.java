package dev.isochron.schema.definition;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Limits a walk through nested types: a few named ones can expand to millions of fields. */
public final class NestingLimit {
  private static final int MAX_DEPTH = 64;
  private static final int MAX_TYPES = 100_000;

  private final List<String> records = new ArrayList<>();
  private int depth;
  private int types;

  /** Wraps the work on one type, to count it and its depth. */
  public <T> T within(Supplier<T> work) {
    if (++depth > MAX_DEPTH || ++types > MAX_TYPES) {
      throw new UnusableSchemaException(
          String.format(
              "The schema is more than %s levels deep, or has more than %s fields.",
              MAX_DEPTH, MAX_TYPES),
          "Use a smaller one.");
    }
    T result = work.get();
    depth--;
    return result;
  }

  /** Wraps the work on a named record's fields, to detect recursion. */
  public <T> T inRecord(String name, Supplier<T> work) {
    int earlier = records.indexOf(name);
    records.add(name);
    if (earlier >= 0) {
      throw new UnusableSchemaException(
          String.format(
              "The type %s is recursive (%s), and a pipeline's records have a fixed depth.",
              name, String.join(" > ", records.subList(earlier, records.size()))),
          "Use a schema in which no type holds itself.");
    }
    T result = work.get();
    records.remove(records.size() - 1);
    return result;
  }
}
