package dev.isochron.it.servers;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds or starts one server per product, shared by all tests and stopped when they end. */
final class Servers {
  static final String DATABASE = "isochron";
  static final String USER = "tester";
  static final String PASSWORD = "right-horse-battery";

  // Neither is UTC or a zone that the tests put the JVM in.
  static final String MYSQL_ZONE = "+05:45";
  static final String POSTGRESQL_ZONE = "Australia/Lord_Howe";

  /** Durability only costs time here. */
  static final List<String> MYSQL_OPTIONS =
      List.of(
          "--default-time-zone=" + MYSQL_ZONE,
          "--character-set-server=utf8mb4",
          "--skip-log-bin",
          "--innodb-flush-log-at-trx-commit=0",
          "--innodb-doublewrite=OFF",
          "--innodb-file-per-table=OFF");

  static final List<String> POSTGRESQL_OPTIONS =
      List.of("-c", "timezone=" + POSTGRESQL_ZONE, "-c", "fsync=off");

  private static final Map<Product, Server> RUNNING = new EnumMap<>(Product.class);
  private static final Map<Product, RuntimeException> FAILED = new EnumMap<>(Product.class);

  private Servers() {}

  static synchronized Server of(Product product) {
    if (!RUNNING.containsKey(product) && !FAILED.containsKey(product)) {
      try {
        RUNNING.put(product, start(product));
      } catch (Exception e) {
        FAILED.put(
            product, new IllegalStateException("No " + product + " server: " + e.getMessage(), e));
      }
    }
    if (FAILED.containsKey(product)) {
      throw FAILED.get(product);
    }
    return RUNNING.get(product);
  }

  private static Server start(Product product) throws Exception {
    if (product == Product.H2) {
      return new Server(product, "jdbc:h2:mem:isochron", USER, PASSWORD);
    }
    String url = System.getProperty(product.id() + ".url", "");
    if (!url.isEmpty()) {
      return existing(product, url);
    }
    String choice = System.getProperty("databases", "");
    if (!choice.isEmpty() && !choice.equals("containers")) {
      throw new IllegalArgumentException("-Ddatabases takes only the value containers");
    }
    if (choice.isEmpty() && Programs.isOnPath("micromamba")) {
      return CondaServers.start(product);
    }
    if (ContainerServers.isAvailable()) {
      return ContainerServers.start(product);
    }
    throw new IllegalStateException(
        (choice.isEmpty()
                ? "install micromamba and put it on the PATH, or install and start Docker"
                : "-Ddatabases=containers needs a running Docker")
            + ", or name an existing server with -D"
            + product.id()
            + ".url='jdbc:"
            + product.id()
            + "://HOST:PORT/DATABASE?user=USER&password=PASSWORD'");
  }

  private static Server existing(Product product, String url) throws SQLException {
    String[] parts = url.split("\\?", 2);
    Map<String, String> credentials = new HashMap<>(Map.of("user", "", "password", ""));
    List<String> others = new ArrayList<>();
    for (String parameter : parts.length == 2 ? parts[1].split("&") : new String[0]) {
      String[] pair = parameter.split("=", 2);
      if (pair.length == 2 && credentials.containsKey(pair[0])) {
        credentials.put(pair[0], URLDecoder.decode(pair[1], StandardCharsets.UTF_8));
      } else {
        others.add(parameter);
      }
    }
    String bare = others.isEmpty() ? parts[0] : parts[0] + "?" + String.join("&", others);
    Server server = new Server(product, bare, credentials.get("user"), credentials.get("password"));
    AtExit.run(server::dropEverything);
    return server;
  }

  static Server connect(Product product, String host, int port) throws SQLException {
    String url = "jdbc:%s://%s:%d/%s".formatted(product.id(), host, port, DATABASE);
    return new Server(product, url, USER, PASSWORD);
  }
}
