package dev.isochron.values;

import java.util.function.Consumer;

/** An object that never changes once it is handed out. Its options give a changed copy instead. */
public abstract class Copyable<T extends Copyable<T>> implements Cloneable {
  @SuppressWarnings("unchecked") // a subclass names itself as T
  protected final T copy(Consumer<T> change) {
    try {
      T copy = (T) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
