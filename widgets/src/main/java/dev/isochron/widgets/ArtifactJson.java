package dev.isochron.widgets;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigValueFactory;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the JSON that goes beside a plugin JAR: its parents, and each plugin's form and help. */
public final class ArtifactJson {
  /**
   * Not cdap-data-streams: where a realtime pipeline has several sinks, CDAP drops the micro-batch
   * for which any stage among them fails to prepare, and no plugin can prevent that.
   */
  private static final List<String> PARENTS =
      Collections.singletonList("system:cdap-data-pipeline[6.11.0,7.0.0)");

  private ArtifactJson() {}

  /** The arguments are the project's folder, the artifact's name, and the file to write. */
  public static void main(String[] args) throws IOException {
    Path root = Paths.get(args[0]);
    Config module =
        ConfigFactory.parseFile(
                root.resolve("widgets/forms/" + args[1].replaceFirst("^isochron-", "") + ".conf")
                    .toFile(),
                ConfigParseOptions.defaults().setAllowMissing(false))
            .resolve(ConfigResolveOptions.noSystem());
    Map<String, String> properties = new HashMap<>();
    for (Config plugin : module.getConfigList("plugins")) {
      String key = plugin.getString("name") + "-" + plugin.getString("type");
      byte[] icon =
          Files.readAllBytes(root.resolve("widgets/icons").resolve(plugin.getString("icon")));
      properties.put("widgets." + key, json(Form.of(plugin.getConfig("form"), icon)));
      properties.put(
          "doc." + key,
          HelpPage.of(
              plugin.getString("heading"),
              root.resolve("docs/stages"),
              plugin.getStringList("help")));
    }
    Map<String, Object> artifact = new HashMap<>();
    artifact.put("parents", PARENTS);
    artifact.put("properties", properties);
    Files.write(Paths.get(args[2]), json(artifact).getBytes(StandardCharsets.UTF_8));
  }

  private static String json(Map<String, Object> object) {
    return ConfigValueFactory.fromMap(object).render(ConfigRenderOptions.concise());
  }
}
