package dev.isochron.cli.cdap;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Where the build left the files that the CLI installs and starts. */
public record Installation(Path root) {
  /** The launcher names the checkout. */
  public static Installation current() {
    String root = System.getProperty("isochron.root");
    if (root == null) {
      throw new CliException("Start the CLI through the isochron launcher.");
    }
    return new Installation(Path.of(root));
  }

  public static String version() {
    return Objects.requireNonNull(
        Installation.class.getPackage().getImplementationVersion(), "the JAR's manifest");
  }

  public Path jarOf(PluginArtifact artifact) {
    return built(artifact.module(), artifact.name() + "-" + version() + ".jar");
  }

  /** CDAP's artifact JSON, which names the parents. */
  public Path jsonOf(PluginArtifact artifact) {
    return built(artifact.module(), artifact.name() + "-" + version() + ".json");
  }

  Path systemArtifacts() {
    return built("sandbox", "artifacts");
  }

  public String sandboxClassPath() throws IOException {
    return built("sandbox", "plain/isochron-sandbox-" + version() + ".jar")
        + File.pathSeparator
        + Files.readString(built("sandbox", "classpath.txt")).trim();
  }

  private Path built(String module, String file) {
    Path path = root.resolve(module).resolve("target").resolve(file);
    if (!Files.exists(path)) {
      throw new CliException(path + " is missing. Build it with: mvn -DskipTests package");
    }
    return path;
  }
}
