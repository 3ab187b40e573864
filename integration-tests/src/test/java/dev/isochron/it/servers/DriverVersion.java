package dev.isochron.it.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One version of a database's driver: the CLI's, or another in a class loader of its own. */
public record DriverVersion(Product product, String version, ClassLoader loader) {
  private static final Pattern VERSION = Pattern.compile("-(\\d.*)\\.jar$");
  private static final Map<Product, List<DriverVersion>> OTHERS = new ConcurrentHashMap<>();

  /** The one on the tests' class path. Its version is empty if the CLI does not come with it. */
  public static DriverVersion bundled(Product product) {
    ClassLoader loader = DriverVersion.class.getClassLoader();
    String version =
        product
            .bundledDriverClass()
            .map(name -> loader.getResource(name.replace('.', '/') + ".class").getPath())
            .map(resource -> versionOf(resource.substring(0, resource.indexOf('!'))))
            .orElse("");
    return new DriverVersion(product, version, loader);
  }

  /** Those in the database's folder under {@code isochron.drivers}, which the build fills. */
  public static List<DriverVersion> others(Product product) {
    String root = System.getProperty("isochron.drivers");
    if (root == null || Tier.isQuick() || !product.hasOwnStages()) {
      return List.of();
    }
    return OTHERS.computeIfAbsent(product, key -> inFolder(product, Path.of(root, product.id())));
  }

  /** Versions that must be refused. */
  public static List<DriverVersion> tooOld(Product product) {
    return others(product).isEmpty()
        ? List.of()
        : inFolder(
            product, Path.of(System.getProperty("isochron.drivers"), "too-old", product.id()));
  }

  private static List<DriverVersion> inFolder(Product product, Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      List<DriverVersion> versions = new ArrayList<>();
      for (Path jar : files.sorted().toList()) {
        versions.add(
            new DriverVersion(
                product, versionOf(jar.toString()), new DriverFirst(jar.toUri().toURL())));
      }
      return versions;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<DriverVersion> all(Product product) {
    return Stream.concat(Stream.of(bundled(product)), others(product).stream()).toList();
  }

  private static String versionOf(String jar) {
    Matcher version = VERSION.matcher(jar.substring(jar.lastIndexOf('/') + 1));
    if (!version.find()) {
      throw new IllegalArgumentException(jar + " is not named NAME-VERSION.jar");
    }
    return version.group(1);
  }

  @Override
  public String toString() {
    return product.title() + " driver " + version;
  }

  /**
   * Sees nothing of the CLI's drivers. Oracle's stand-in is loaded again, to link with this one.
   */
  private static final class DriverFirst extends URLClassLoader {
    private static final Pattern SHARED =
        Pattern.compile("dev\\.isochron\\.(?!it\\.standins\\.oracle\\.).*|org\\.(h2|slf4j)\\..*");

    DriverFirst(URL jar) {
      super(
          new URL[] {jar, DriverVersion.class.getProtectionDomain().getCodeSource().getLocation()},
          ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      return SHARED.matcher(name).matches() ? Class.forName(name) : super.findClass(name);
    }
  }
}
