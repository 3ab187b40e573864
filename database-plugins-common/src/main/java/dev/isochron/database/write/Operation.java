package dev.isochron.database.write;

import java.util.Locale;

/** What a load does with each row. */
public enum Operation {
  INSERT,
  UPDATE,
  UPSERT,
  DELETE;

  boolean isKeyed() {
    return this != INSERT;
  }

  boolean inserts() {
    return this == INSERT || this == UPSERT;
  }

  boolean updates() {
    return this == UPDATE || this == UPSERT;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
