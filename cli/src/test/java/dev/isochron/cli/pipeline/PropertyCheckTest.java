package dev.isochron.cli.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PropertyCheckTest {
  private static final PropertyList KNOWN =
      new PropertyList(Set.of("writeMode", "loadMode", "incrementalLookback", "bulkLoad", "user"));

  private final List<String> notes = new ArrayList<>();

  private List<String> problems(String artifact, String properties) throws IOException {
    Pipeline pipeline =
        PipelineFile.of(
            "p",
            """
        {"config": {"stages": [{"name": "out", "plugin":
          {"name": "Postgres", "type": "batchsink", "artifact": {%s}, "properties": {%s}}}]}}
        """
                .formatted(artifact, properties)
                .replace('\'', '"'));
    pipeline.useOurArtifacts("1.0");
    Stage stage = pipeline.stages().get(0);
    return PropertyCheck.problemsOf(stage, pipeline.wasStock(stage), KNOWN, notes::add);
  }

  @ParameterizedTest
  @CsvSource({
    "writemode, writeMode",
    "WRITE_MODE, writeMode",
    "lodMode, loadMode",
    "lookback, incrementalLookback",
    "username, user"
  })
  void anUnknownPropertyIsRefusedWithTheNearestAndNotItsValue(String name, String nearest)
      throws IOException {
    for (String artifact : List.of("", "'name': 'isochron-postgresql-plugin'")) {
      assertThat(problems(artifact, "'" + name + "': 'hunter2', 'loadMode': 'direct'"))
          .containsExactly(
              "Stage 'out' has no property '%s'. The nearest is '%s'. Correct or remove it."
                  .formatted(name, nearest));
    }
  }

  @Test
  void aPropertyWithNoValueAsksForNothing() throws IOException {
    assertThat(problems("", "'writemode': '', 'other': null")).isEmpty();
  }

  @Test
  void aStockStageKeepsItsOwnPropertiesButNoMisspelling() throws IOException {
    assertThat(
            problems(
                "'name': 'postgresql-plugin'", "'ofALaterRelease': 'true', 'writemode': 'replace'"))
        .singleElement()
        .asString()
        .contains("'writemode'");
    assertThat(notes)
        .singleElement()
        .asString()
        .startsWith("Warning:")
        .contains("'ofALaterRelease'");
  }
}
