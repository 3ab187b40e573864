package dev.isochron.database.dialect;

import dev.isochron.database.connect.login.ConnectionSpec;

/** Opens connections to one database, for work that needs several. */
public final class DatabasePool {
  private final ConnectionSpec spec;
  private final ClassLoader drivers;

  public DatabasePool(ConnectionSpec spec, ClassLoader drivers) {
    this.spec = spec;
    this.drivers = drivers;
  }

  public Dialect dialect() {
    return Dialect.forUrl(spec.url());
  }

  /** Tries for as long as the spec says. */
  public Database open() {
    return Database.open(spec, drivers);
  }

  /** For a caller that has a rhythm of its own, or can do without. */
  public Database openAtOnce() {
    return Database.open(spec.withoutRetries(), drivers);
  }
}
