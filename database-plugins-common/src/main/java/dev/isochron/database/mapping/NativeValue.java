package dev.isochron.database.mapping;

import java.io.Serializable;

/**
 * A value that only its own database has, such as {@code infinity}, in that database's spelling.
 */
public final class NativeValue implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String text;

  NativeValue(String text) {
    this.text = text;
  }

  public String text() {
    return text;
  }
}
