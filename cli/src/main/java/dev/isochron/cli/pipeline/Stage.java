package dev.isochron.cli.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isochron.cli.cdap.InstalledPlugins;
import dev.isochron.cli.cdap.PluginArtifact;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One stage or post-action of a pipeline: a view that changes the pipeline's JSON. */
public record Stage(String name, ObjectNode plugin) {
  public String pluginName() {
    return plugin.path("name").asText();
  }

  public String pluginType() {
    return plugin.path("type").asText();
  }

  JsonNode artifact() {
    return plugin.path("artifact");
  }

  /** The plugin that it would run on. */
  Optional<JsonNode> pluginAmong(InstalledPlugins plugins) {
    return plugins.find(
        pluginType(),
        pluginName(),
        artifact().path("name").asText(""),
        artifact().path("version").asText(""));
  }

  void setArtifact(String artifactName, String version, String scope) {
    plugin
        .putObject("artifact")
        .put("name", artifactName)
        .put("version", version)
        .put("scope", scope);
  }

  /** Empty text if it is unset. */
  String property(String property) {
    return plugin.path("properties").path(property).asText("");
  }

  /** The names of the properties that have a value. */
  List<String> propertyNames() {
    return plugin
        .path("properties")
        .propertyStream()
        .map(Map.Entry::getKey)
        .filter(name -> !property(name).isEmpty())
        .toList();
  }

  void setProperty(String property, String value) {
    plugin.withObjectProperty("properties").put(property, value);
  }

  /** The artifact of ours that has this stage's plugin. */
  Optional<PluginArtifact> ours() {
    return PluginArtifact.with(pluginType(), pluginName());
  }
}
