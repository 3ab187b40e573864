package dev.isochron.it.matrix;

import dev.isochron.it.servers.DriverVersion;
import dev.isochron.it.servers.Evidence;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.Servers;
import dev.isochron.it.servers.TestServer;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The outcomes of a run, by case and database. */
public final class Matrix {
  /** The parts of the page, in order. */
  public enum Section {
    DATES_AND_TIMES,
    SCENARIOS,
    /** Cases that only one database has. */
    OWN
  }

  /** The one that the tests fill, and that is written when they end. */
  public static final Matrix OF_THIS_RUN = new Matrix();

  private final Map<Section, Map<String, Map<Product, Outcome>>> outcomes =
      new EnumMap<>(Section.class);

  private final Map<Cell, Set<String>> versions = new LinkedHashMap<>();

  private record Cell(String name, Product product) {}

  /** For a case that runs with several versions of a driver. */
  public synchronized void record(
      Section section, String name, DriverVersion driver, Evidence evidence, Throwable problem) {
    record(section, name, driver.product(), evidence, problem);
    if (!driver.version().isEmpty()) {
      versions
          .computeIfAbsent(new Cell(name, driver.product()), key -> new LinkedHashSet<>())
          .add(driver.version());
    }
  }

  /**
   * The problem is null for a case that passed, and a failed assumption for one that was skipped.
   */
  public synchronized void record(
      Section section, String name, Product product, Evidence evidence, Throwable problem) {
    outcomes
        .computeIfAbsent(section, key -> new TreeMap<>())
        .computeIfAbsent(name, key -> new EnumMap<>(Product.class))
        .merge(product, Outcome.of(evidence, problem), Outcome::worse);
  }

  /** For a column of this type, or with no text for a scenario. */
  public static Evidence evidenceOf(Product product, String columnType) {
    TestServer server = Servers.running(product);
    return server == null ? Evidence.NOT_RUN : server.backend().evidence().apply(columnType);
  }

  synchronized Map<String, Map<Product, Outcome>> cases(Section section) {
    return outcomes.getOrDefault(section, Map.of());
  }

  /** The versions of the driver that a case ran with, if it says. */
  synchronized Set<String> versionsOf(String name, Product product) {
    return versions.getOrDefault(new Cell(name, product), Set.of());
  }

  List<Outcome> outcomesOf(Product product) {
    return Stream.of(Section.values())
        .flatMap(section -> cases(section).values().stream())
        .map(row -> row.get(product))
        .filter(Objects::nonNull)
        .toList();
  }
}
