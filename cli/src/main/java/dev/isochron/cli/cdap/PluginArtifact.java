package dev.isochron.cli.cdap;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One of our plugin JARs, as its module describes it in {@code
 * META-INF/isochron/artifact.properties}.
 *
 * @param plugins each as {@code type:name}
 */
public record PluginArtifact(String module, Set<String> plugins, List<BundledDriver> drivers) {

  /** The artifacts of the modules on the class path. */
  public static List<PluginArtifact> all() {
    return PluginArtifact.class
        .getClassLoader()
        .resources("META-INF/isochron/artifact.properties")
        .map(PluginArtifact::read)
        // A JAR can be on the class path twice, once through a manifest.
        .collect(
            Collectors.toMap(
                PluginArtifact::module, each -> each, (first, again) -> first, TreeMap::new))
        .values()
        .stream()
        .toList();
  }

  /** The one that has this plugin. */
  public static Optional<PluginArtifact> with(String type, String plugin) {
    return all().stream()
        .filter(artifact -> artifact.plugins().contains(type + ":" + plugin))
        .findFirst();
  }

  private static PluginArtifact read(URL descriptor) {
    Properties properties = new Properties();
    try (InputStream in = descriptor.openStream()) {
      properties.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    UnaryOperator<String> value = key -> Objects.requireNonNull(properties.getProperty(key), key);
    return new PluginArtifact(
        value.apply("module"),
        Set.of(value.apply("plugins").split(",", -1)),
        Stream.of(value.apply("drivers").split(",", -1))
            .filter(name -> !name.isEmpty())
            .map(
                name ->
                    new BundledDriver(
                        name,
                        value.apply(name + ".class"),
                        Pattern.compile(value.apply(name + ".aliases"), Pattern.CASE_INSENSITIVE)))
            .toList());
  }

  public String name() {
    return "isochron-" + module;
  }
}
