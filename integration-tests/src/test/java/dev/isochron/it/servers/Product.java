package dev.isochron.it.servers;

import java.util.Locale;

/** A database product, and the SQL of its own that the tests judge values with. */
public enum Product {
  MYSQL(
      "Mysql",
      "com.mysql.cj.jdbc.Driver",
      "`",
      "a.v <=> b.v AND CAST(a.v AS BINARY) <=> CAST(b.v AS BINARY)",
      "SET time_zone = '+00:00', sql_mode = 'ALLOW_INVALID_DATES,NO_AUTO_VALUE_ON_ZERO'"),
  POSTGRESQL(
      "Postgres",
      "org.postgresql.Driver",
      "\"",
      "a.v::text IS NOT DISTINCT FROM b.v::text",
      "SET TIME ZONE 'UTC'"),
  H2("Database", "org.h2.Driver", "\"", "a.v IS NOT DISTINCT FROM b.v", "SET TIME ZONE 'UTC'");

  private final String pluginName;
  private final String driverClass;
  private final String quote;
  private final String sameValue;
  private final String sessionSetup;

  Product(
      String pluginName, String driverClass, String quote, String sameValue, String sessionSetup) {
    this.pluginName = pluginName;
    this.driverClass = driverClass;
    this.quote = quote;
    this.sameValue = sameValue;
    this.sessionSetup = sessionSetup;
  }

  /** In URLs, system properties and jdbcPluginName. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String pluginName() {
    return pluginName;
  }

  public String driverClass() {
    return driverClass;
  }

  public String quote(String name) {
    return quote + name.replace(quote, quote + quote) + quote;
  }

  /** True where {@code a.v} and {@code b.v} are the same value. */
  public String sameValue() {
    return sameValue;
  }

  /** For the tests' own connection, so that literals mean the same everywhere. */
  String sessionSetup() {
    return sessionSetup;
  }

  /** Starts it on first use. */
  public Server server() {
    return Servers.of(this);
  }
}
