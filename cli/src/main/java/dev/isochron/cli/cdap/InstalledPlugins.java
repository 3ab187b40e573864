package dev.isochron.cli.cdap;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The plugins that pipelines can use in a namespace. */
public final class InstalledPlugins {
  public static final String PIPELINE_ARTIFACT = "cdap-data-pipeline";
  private static final String ARTIFACT = CdapClient.NAMESPACE + "artifacts/" + PIPELINE_ARTIFACT;

  private final CdapClient cdap;
  private final String cdapVersion;

  public InstalledPlugins(CdapClient cdap) {
    this.cdap = cdap;
    CdapClient.Reply reply = cdap.get(ARTIFACT + "?scope=SYSTEM");
    if (reply.status() == 404
        && cdap.get("namespaces").isOk()
        && cdap.get("namespaces/" + CdapClient.NAMESPACE_ID).status() == 404) {
      throw new CliException(
          "CDAP at " + cdap.base() + " has no namespace '" + cdap.namespace() + "'.");
    }
    JsonNode versions = reply.orFail("find " + PIPELINE_ARTIFACT + " at " + cdap.base()).json();
    this.cdapVersion =
        newest(versions.findValuesAsText("version"))
            .orElseThrow(() -> new CliException("This CDAP cannot run pipelines."));
  }

  public String cdapVersion() {
    return cdapVersion;
  }

  public Set<String> namesOf(String type) {
    Set<String> names = new TreeSet<>();
    extensions(type, "").forEach(plugin -> names.add(plugin.path("name").asText()));
    return names;
  }

  /** The names of the artifacts that have this plugin. */
  List<String> artifactsWith(String type, String name) {
    return plugins(type, name).map(plugin -> plugin.at("/artifact/name").asText()).toList();
  }

  private Stream<JsonNode> plugins(String type, String name) {
    return extensions(type, "/plugins/" + CdapClient.escape(name)).valueStream();
  }

  /**
   * The plugin, with its artifact and properties, in that version of the artifact or else the
   * newest. An empty name is any artifact's.
   */
  public Optional<JsonNode> find(String type, String name, String artifact, String version) {
    Map<String, JsonNode> byVersion = new LinkedHashMap<>();
    plugins(type, name)
        .filter(each -> artifact.isEmpty() || each.at("/artifact/name").asText().equals(artifact))
        .forEach(each -> byVersion.putIfAbsent(each.at("/artifact/version").asText(), each));
    return Optional.ofNullable(byVersion.get(version))
        .or(() -> newest(byVersion.keySet()).map(byVersion::get));
  }

  private JsonNode extensions(String type, String rest) {
    String path = "/extensions/" + CdapClient.escape(type) + rest;
    CdapClient.Reply reply =
        cdap.get(ARTIFACT + "/versions/" + cdapVersion + path + "?scope=SYSTEM");
    return reply.status() == 404
        ? CdapClient.JSON.createArrayNode()
        : reply.orFail("list the plugins").json();
  }

  private static Optional<String> newest(Collection<String> versions) {
    return versions.stream().max(Comparator.comparing(InstalledPlugins::numbers, Arrays::compare));
  }

  private static long[] numbers(String version) {
    return Pattern.compile("\\d{1,18}")
        .matcher(version)
        .results()
        .mapToLong(number -> Long.parseLong(number.group()))
        .toArray();
  }
}
