package dev.isochron.cli.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.InstalledPlugins;
import dev.isochron.cli.cdap.Pause;
import dev.isochron.fault.PropertyNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fits a pipeline to what a CDAP has installed, and names everything that it lacks. */
final class Preflight {
  private static final String STUDIO = "namespaces/system/apps/pipeline/services/studio/";
  private static final Pattern CONNECTION = Pattern.compile("\\$\\{conn\\(([^$)]+)\\)}");
  private static final Duration STUDIO_START_LIMIT = Duration.ofMinutes(2);

  private final CdapClient cdap;
  private final Consumer<String> notes;
  private final InstalledPlugins plugins;
  private final List<String> missing = new ArrayList<>();

  Preflight(CdapClient cdap, Consumer<String> notes) {
    this.cdap = cdap;
    this.notes = notes;
    this.plugins = new InstalledPlugins(cdap);
  }

  /** The request that deploys the pipeline here. */
  ObjectNode deployment(Pipeline pipeline) {
    for (Stage stage : pipeline.stages()) {
      resolvePlugin(stage);
      checkDriver(stage);
      checkConnections(stage);
    }
    if (!missing.isEmpty()) {
      throw new CliException(String.join("\n", missing));
    }
    return pipeline.deployment(plugins.cdapVersion());
  }

  private void resolvePlugin(Stage stage) {
    String wanted = stage.artifact().path("name").asText("");
    String version = stage.artifact().path("version").asText("");
    Optional<JsonNode> installed = stage.pluginAmong(plugins);
    if (installed.isEmpty()) {
      String from = wanted.isEmpty() ? "" : " from " + wanted;
      missing.add(notInstalled(stage, stage.pluginType(), stage.pluginName(), from));
      return;
    }
    JsonNode artifact = installed.get().path("artifact");
    String chosen = artifact.path("version").asText();
    stage.setArtifact(artifact.path("name").asText(), chosen, artifact.path("scope").asText());
    if (!version.isEmpty() && !version.equals(chosen)) {
      notes.accept(
          "Stage '%s' uses %s %s, since %s is not installed."
              .formatted(stage.name(), wanted, chosen, version));
    }
  }

  private void checkDriver(Stage stage) {
    String name = stage.property(PropertyNames.JDBC_PLUGIN_NAME);
    String givenType = stage.property(PropertyNames.JDBC_PLUGIN_TYPE);
    String type = givenType.isEmpty() ? "jdbc" : givenType;
    if (name.isEmpty() || (name + type).contains("${")) {
      return;
    }
    Set<String> drivers = plugins.namesOf(type);
    if (!drivers.contains(name)) {
      String others = drivers.isEmpty() ? "none" : String.join(", ", drivers);
      missing.add(notInstalled(stage, type, name, "") + " It has " + others + ".");
    }
  }

  private static String notInstalled(Stage stage, String type, String plugin, String from) {
    return "Stage '%s' needs the %s plugin '%s'%s, which is not installed in this CDAP."
        .formatted(stage.name(), type, plugin, from);
  }

  private void checkConnections(Stage stage) {
    Matcher macro = CONNECTION.matcher(stage.property(PropertyNames.CONNECTION));
    if (!macro.find()) {
      return;
    }
    // Studio's service keeps the connections, and starts some seconds after CDAP.
    Pause.until(() -> cdap.get(STUDIO + "available").isOk(), STUDIO_START_LIMIT);
    String name = macro.group(1);
    String context = STUDIO + "methods/v1/contexts/" + CdapClient.NAMESPACE_ID;
    CdapClient.Reply reply = cdap.get(context + "/connections/" + CdapClient.escape(name));
    if (reply.status() == 404) {
      missing.add(
          ("Stage '%s' needs the connection '%s', which this CDAP does not have."
                  + " Create it there, or put its properties in the stage.")
              .formatted(stage.name(), name));
    } else {
      reply.orFail("look up the connection '" + name + "'");
    }
  }
}
