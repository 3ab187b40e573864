package dev.isochron.cli.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isochron.cli.cdap.PluginArtifact;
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

  void setProperty(String property, String value) {
    plugin.withObjectProperty("properties").put(property, value);
  }

  /** The artifact of ours that has this stage's plugin. */
  Optional<PluginArtifact> ours() {
    return PluginArtifact.all().stream()
        .filter(artifact -> artifact.plugins().contains(pluginType() + ":" + pluginName()))
        .findFirst();
  }
}
