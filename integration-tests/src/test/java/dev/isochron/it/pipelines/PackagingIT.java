package dev.isochron.it.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Installation;
import dev.isochron.cli.cdap.PluginArtifact;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@InCdap
class PackagingIT {
  private static final int JAVA_8 = 52;

  static List<PluginArtifact> artifacts() {
    return PluginArtifact.all();
  }

  private static JarFile jarOf(PluginArtifact artifact) throws IOException {
    return new JarFile(Installation.current().jarOf(artifact).toFile());
  }

  @ParameterizedTest
  @MethodSource("artifacts")
  void holdsOnlyJava8ClassesAndNoDriver(PluginArtifact artifact) throws IOException {
    try (JarFile jar = jarOf(artifact)) {
      List<JarEntry> classes = jar.stream().filter(e -> e.getName().endsWith(".class")).toList();
      assertThat(classes)
          .extracting(JarEntry::getName)
          .contains(
              artifact.name().matches("isochron-(dataset|schema)-plugin")
                  ? "dev/isochron/shaded/avro/Schema.class"
                  : "com/zaxxer/hikari/HikariConfig.class")
          .allMatch(name -> name.matches("(dev/isochron|com/zaxxer/hikari)/.*"));
      for (JarEntry entry : classes) {
        try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
          in.skipNBytes(6);
          assertThat(in.readUnsignedShort()).as(entry.getName()).isLessThanOrEqualTo(JAVA_8);
        }
      }
    }
  }

  @Test
  void noTwoJarsExportTheSamePackage() throws IOException {
    List<String> exports = new ArrayList<>();
    for (PluginArtifact artifact : artifacts()) {
      try (JarFile jar = jarOf(artifact)) {
        exports.addAll(
            List.of(jar.getManifest().getMainAttributes().getValue("Export-Package").split(",")));
      }
    }

    assertThat(exports).hasSizeGreaterThanOrEqualTo(6).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @MethodSource("artifacts")
  void cdapFindsExactlyThePluginsThatTheModuleDeclares(PluginArtifact artifact) {
    String path = "artifacts/" + artifact.name() + "/versions/" + Installation.version();
    JsonNode installed = SharedCdap.get().client().get(CdapClient.NAMESPACE + path).json();

    assertThat(installed.at("/classes/plugins"))
        .extracting(plugin -> plugin.path("type").asText() + ":" + plugin.path("name").asText())
        .containsExactlyInAnyOrderElementsOf(artifact.plugins());
    assertThat(installed.path("parents").findValuesAsText("name"))
        .containsExactly("cdap-data-pipeline");
    for (JsonNode plugin : installed.at("/classes/plugins")) {
      // A source's schema must be known at deployment. An action's is only an order.
      Set<String> fixed =
          plugin.path("type").asText().equals("action")
              ? Set.of()
              : Set.of("schema", "referenceName", "sourceJdbcPluginName", "targetJdbcPluginName");
      for (JsonNode property : plugin.path("properties")) {
        String name = property.path("name").asText();
        assertThat(property.path("macroSupported").asBoolean())
            .as(name + " takes macros")
            .isEqualTo(!fixed.contains(name));
      }
    }
  }
}
