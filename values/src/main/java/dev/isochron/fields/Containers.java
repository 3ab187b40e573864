package dev.isochron.fields;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import javax.annotation.Nullable;

/** CDAP lets an array field hold a collection or a Java array. */
public final class Containers {
  private Containers() {}

  /** Null if the value is neither. */
  @Nullable
  public static Collection<?> elementsOf(Object value) {
    if (!value.getClass().isArray()) {
      return value instanceof Collection ? (Collection<?>) value : null;
    }
    List<Object> elements = new ArrayList<>();
    for (int i = 0; i < Array.getLength(value); i++) {
      elements.add(Array.get(value, i));
    }
    return elements;
  }
}
