package dev.isochron.cli.cdap;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The plugins that pipelines can use in a namespace. */
public final class InstalledPlugins {
  public static final String PIPELINE_ARTIFACT = "cdap-data-pipeline";

  private final CdapClient cdap;
  private final String cdapVersion;

  public InstalledPlugins(CdapClient cdap) {
    this.cdap = cdap;
    CdapClient.Reply reply =
        cdap.get(CdapClient.NAMESPACE + "artifacts/" + PIPELINE_ARTIFACT + "?scope=SYSTEM");
    if (reply.status() == 404
        && cdap.get("namespaces").isOk()
        && cdap.get("namespaces/" + CdapClient.NAMESPACE_ID).status() == 404) {
      throw new CliException(
          "CDAP at " + cdap.base() + " has no namespace '" + cdap.namespace() + "'.");
    }
    JsonNode versions = reply.orFail("find " + PIPELINE_ARTIFACT + " at " + cdap.base()).json();
    this.cdapVersion = newest(versions.findValuesAsText("version"));
  }

  public String cdapVersion() {
    return cdapVersion;
  }

  public Set<String> namesOf(String type) {
    Set<String> names = new TreeSet<>();
    extensions(type, "").forEach(plugin -> names.add(plugin.path("name").asText()));
    return names;
  }

  /** Each as its name, version and scope. */
  public List<JsonNode> artifactsWith(String type, String name) {
    return extensions(type, "/plugins/" + CdapClient.escape(name))
        .valueStream()
        .map(plugin -> plugin.path("artifact"))
        .toList();
  }

  /**
   * The plugin, with its artifact and properties, in that version of the artifact or else the
   * newest. An empty name is any artifact's.
   */
  public Optional<JsonNode> find(String type, String name, String artifact, String version) {
    List<JsonNode> installed =
        extensions(type, "/plugins/" + CdapClient.escape(name))
            .valueStream()
            .filter(
                plugin ->
                    artifact.isEmpty() || plugin.at("/artifact/name").asText().equals(artifact))
            .toList();
    if (installed.isEmpty()) {
      return Optional.empty();
    }
    List<String> versions =
        installed.stream().map(plugin -> plugin.at("/artifact/version").asText()).toList();
    return Optional.of(
        installed.get(versions.indexOf(versions.contains(version) ? version : newest(versions))));
  }

  private JsonNode extensions(String type, String rest) {
    CdapClient.Reply reply =
        cdap.get(
            "%sartifacts/%s/versions/%s/extensions/%s%s?scope=SYSTEM"
                .formatted(
                    CdapClient.NAMESPACE,
                    PIPELINE_ARTIFACT,
                    cdapVersion,
                    CdapClient.escape(type),
                    rest));
    return reply.status() == 404
        ? CdapClient.JSON.createArrayNode()
        : reply.orFail("list the plugins").json();
  }

  public static String newest(List<String> versions) {
    return versions.stream()
        .max(Comparator.comparing(InstalledPlugins::numbers, Arrays::compare))
        .orElseThrow(() -> new CliException("This CDAP cannot run pipelines."));
  }

  private static long[] numbers(String version) {
    return Pattern.compile("\\d{1,18}")
        .matcher(version)
        .results()
        .mapToLong(number -> Long.parseLong(number.group()))
        .toArray();
  }
}
