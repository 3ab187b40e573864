package dev.isochron.it.servers;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.cli.cdap.BundledDriver;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A database that the tests can run on. */
public enum Product {
  MYSQL("MySQL", "Mysql", "mysql", Flavor.MYSQL),
  MARIADB("MariaDB", "Mysql", "mariadb", Flavor.MYSQL),
  POSTGRESQL("PostgreSQL", "Postgres", "postgresql", Flavor.POSTGRESQL),
  MSSQL("SQL Server", "SqlServer", "sqlserver", Flavor.SQL_SERVER),
  ORACLE("Oracle", "Oracle", "oracle", Flavor.ORACLE),
  REDSHIFT("Redshift", "Redshift", "redshift", Flavor.REDSHIFT),
  BIGQUERY("BigQuery", "Database", "bigquery", Flavor.BIGQUERY),
  SPANNER("Spanner", "Database", "spanner", Flavor.SPANNER),
  H2("H2", "Database", "h2", Flavor.H2);

  private final String title;
  private final String pluginName;
  private final String driverName;
  private final Flavor flavor;

  Product(String title, String pluginName, String driverName, Flavor flavor) {
    this.title = title;
    this.pluginName = pluginName;
    this.driverName = driverName;
    this.flavor = flavor;
  }

  /** Those that -Ddb names, between commas; all of them without it. */
  public static List<Product> selected() {
    String names = System.getProperty("db", "").trim();
    return names.isEmpty()
        ? List.of(values())
        : Stream.of(names.split(",")).map(Product::named).distinct().toList();
  }

  private static Product named(String name) {
    return Stream.of(values())
        .filter(
            product ->
                Stream.of(product.id(), product.driverName).anyMatch(name.trim()::equalsIgnoreCase))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "-Ddb cannot be '%s'. Use any of %s, between commas."
                        .formatted(name, Stream.of(values()).map(Product::id).toList())));
  }

  /** In system properties. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String title() {
    return title;
  }

  public String pluginName() {
    return pluginName;
  }

  /** The jdbcPluginName. */
  public String driverName() {
    return driverName;
  }

  /** Empty if the CLI does not come with the driver. */
  public Optional<String> bundledDriverClass() {
    return BundledDriver.all().stream()
        .filter(driver -> driver.name().equals(driverName))
        .map(BundledDriver::className)
        .findFirst();
  }

  public Flavor flavor() {
    return flavor;
  }

  /** Starts it on first use. A test that asks for one that -Ddb leaves out is skipped. */
  public TestServer server() {
    assumeTrue(selected().contains(this), "needs " + title + ", which -Ddb leaves out");
    return Servers.of(this);
  }

  /** Those have a bulk path too. */
  public boolean hasOwnStages() {
    return !pluginName.equals("Database");
  }
}
