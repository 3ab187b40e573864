package dev.isochron.cli.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Installation;
import dev.isochron.cli.cdap.PluginArtifact;
import dev.isochron.fault.MessageText;
import java.io.IOException;
import java.util.Comparator;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;

/** The names of a plugin's properties. */
public record PropertyList(Set<String> names) {
  private static final int MOST_SLIPS = 2;

  /** Of one of our plugins in this installation, whose form has a widget for each. */
  public static PropertyList of(String type, String plugin) throws IOException {
    PluginArtifact artifact = PluginArtifact.with(type, plugin).orElseThrow();
    JsonNode json = CdapClient.JSON.readTree(Installation.current().jsonOf(artifact).toFile());
    JsonNode form =
        CdapClient.JSON.readTree(
            json.path("properties").path("widgets." + plugin + "-" + type).asText());
    Set<String> names = new TreeSet<>(form.path("configuration-groups").findValuesAsText("name"));
    names.addAll(form.path("outputs").findValuesAsText("name"));
    return new PropertyList(names);
  }

  /** Of a plugin as CDAP describes it. */
  static PropertyList declaredBy(JsonNode plugin) {
    Set<String> names = new TreeSet<>();
    plugin.path("properties").fieldNames().forEachRemaining(names::add);
    return new PropertyList(names);
  }

  public boolean has(String name) {
    return names.contains(name);
  }

  /** Whether it differs from a property only in case, or by a letter or two. */
  boolean isMisspelling(String name) {
    return names.stream().anyMatch(known -> distance(name, known) <= MOST_SLIPS);
  }

  /** Completes a sentence about a stage, for a name that is not in the list. */
  public String lacks(String name) {
    return "has no property "
        + MessageText.value(name)
        + ". The nearest is '"
        + nearest(name)
        + "'.";
  }

  public String nearest(String name) {
    // Failing a misspelling, a part of a name says more than a count of letters does.
    boolean isMisspelling = isMisspelling(name);
    return names.stream()
        .min(
            Comparator.comparing(
                    (String known) -> !isMisspelling && !lower(known).contains(lower(name)))
                .thenComparingInt(known -> distance(name, known)))
        .orElseThrow();
  }

  @SuppressWarnings("deprecation") // its successor would be another library, for one method
  private static int distance(String one, String other) {
    return StringUtils.getLevenshteinDistance(lower(one), lower(other));
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
