package dev.isochron.database.write.plan;

import java.util.Locale;

/** What a load does with each row. */
public enum Operation {
  INSERT,
  UPDATE,
  UPSERT,
  DELETE;

  public boolean isKeyed() {
    return this != INSERT;
  }

  public boolean inserts() {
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
