package dev.isochron.it.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the form and the help of every plugin that CDAP finds in our artifacts against its
 * properties.
 */
@InCdap
class FormsIT {
  private static final Pattern FIRST_CELL = Pattern.compile("(?m)^\\| (`[^|]+) \\|");
  private static final Pattern CODE = Pattern.compile("`(\\w+)`");
  private static final Pattern NAME_IN_A_CONDITION =
      Pattern.compile("'[^']*'|\\b(?:true|false)\\b|(\\w+)");

  static List<InstalledPlugin> plugins() throws IOException {
    return InstalledPlugin.allIn(SharedCdap.get().client());
  }

  @ParameterizedTest
  @MethodSource("plugins")
  void theFormHasEachPropertyOnceAndNoOther(InstalledPlugin plugin) {
    List<String> named =
        new ArrayList<>(plugin.form().path("configuration-groups").findValuesAsText("name"));
    named.addAll(plugin.form().path("outputs").findValuesAsText("name"));

    assertThat(named).isNotEmpty().containsExactlyInAnyOrderElementsOf(plugin.properties());
  }

  @ParameterizedTest
  @MethodSource("plugins")
  void theFormShowsAndHidesOnlyByPropertiesThatExist(InstalledPlugin plugin) {
    for (JsonNode filter : plugin.form().path("filters")) {
      assertThat(filter.path("show").findValuesAsText("name"))
          .isNotEmpty()
          .isSubsetOf(plugin.properties());
      assertThat(matches(NAME_IN_A_CONDITION, filter.at("/condition/expression").asText()))
          .isNotEmpty()
          .isSubsetOf(plugin.properties());
    }
    assertThat(plugin.form().at("/configuration-groups/0/hideByDefault").asBoolean()).isFalse();
  }

  @ParameterizedTest
  @MethodSource("plugins")
  void theHelpHasARowForEachPropertyAndNoOther(InstalledPlugin plugin) {
    List<String> described = matches(CODE, String.join(" ", matches(FIRST_CELL, plugin.help())));

    assertThat(plugin.help()).startsWith("# ");
    assertThat(described).hasSameElementsAs(plugin.properties());
  }

  @ParameterizedTest
  @MethodSource("plugins")
  void itHasANameAndAnIcon(InstalledPlugin plugin) {
    String[] icon = plugin.form().at("/icon/arguments/data").asText().split(",", 2);

    assertThat(plugin.form().path("display-name").asText()).isNotEmpty();
    assertThat(icon[0]).isEqualTo("data:image/svg+xml;base64");
    assertThat(new String(Base64.getDecoder().decode(icon[1]), StandardCharsets.UTF_8))
        .startsWith("<svg ");
  }

  @Test
  void everySchemaEditorOffersTheTimeTypesAndDecimal() throws IOException {
    assertThat(
            plugins().stream().flatMap(plugin -> plugin.form().findValues("schema-types").stream()))
        .hasSizeGreaterThanOrEqualTo(6)
        .allSatisfy(
            types ->
                assertThat(types)
                    .extracting(JsonNode::asText)
                    .contains("date", "time", "timestamp", "datetime", "decimal"));
  }

  private static List<String> matches(Pattern pattern, String text) {
    return pattern
        .matcher(text)
        .results()
        .map(found -> found.group(1))
        .filter(Objects::nonNull)
        .toList();
  }
}
