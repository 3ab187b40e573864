package dev.isochron.database;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "dev.isochron.database.";

  /** From the edge inwards. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("stage"),
          List.of("read", "write"),
          List.of("catalog"),
          List.of("staging"),
          List.of("dialect", "connect"),
          List.of("mapping"),
          List.of("table"),
          List.of("fault"));

  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.isochron.database");

  private static String[] packages(int fromLayer, int toLayer) {
    return LAYERS.subList(fromLayer, toLayer).stream()
        .flatMap(List::stream)
        .map(name -> ROOT + name + "..")
        .toArray(String[]::new);
  }

  @Test
  void packagesDependOnlyInwards() {
    noClasses().should().resideOutsideOfPackages(packages(0, LAYERS.size())).check(MAIN);
    for (int layer = 1; layer < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(layer, layer + 1))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(0, layer))
          .check(MAIN);
    }
    slices().matching(ROOT + "(*)..").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void theEngineNeedsNeitherHadoopNorThePipelineApi() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + "stage..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop..", "io.cdap.cdap.etl..")
        .check(MAIN);
  }

  @Test
  void noSourceNamesAVendor() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      List<Path> sources = files.filter(Files::isRegularFile).toList();
      assertThat(sources).isNotEmpty();
      for (Path source : sources) {
        assertThat(Files.readString(source))
            .as(source.toString())
            .doesNotContainPattern(
                "(?i)mysql|mariadb|postgres|oracle|sql ?server|redshift|\\bh2\\b");
      }
    }
  }
}
