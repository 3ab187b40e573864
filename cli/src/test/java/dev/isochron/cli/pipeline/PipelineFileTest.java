package dev.isochron.cli.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.cli.cdap.CliException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineFileTest {
  private static final String VALID =
      """
      {"config": {"stages": [
        {"name": "in", "plugin": {"name": "Mysql", "type": "batchsource"}}
      ]}}
      """;

  @TempDir private Path folder;

  static Stream<Arguments> malformed() {
    return Stream.of(
        Arguments.of("", "line 1, column 1: a pipeline is a JSON object"),
        Arguments.of("[]", "line 1, column 1: a pipeline is a JSON object"),
        Arguments.of("{\n  \"a\": 1,\n}", "line 3, column 1: Unexpected character"),
        Arguments.of("{\n  \"a\": [", "line 2, column 9: the file ends before"),
        Arguments.of("{\"a\": 1,\n \"a\": 2}", "line 2, column 5: Duplicate field 'a'"),
        Arguments.of(VALID + "{}", "line 4, column 1: there is more after"),
        Arguments.of("{\n \"config\": {}}", "line 2, column 2: \"stages\" must list stages"),
        Arguments.of(
            VALID.replace("\"Mysql\"", "7"), "line 2, column 29: a stage needs \"plugin.name\""),
        Arguments.of(
            VALID.replace("\"batchsource\"", "\"batchsource\",\n\"properties\": {\"schema\": {}}"),
            "line 3, column 16: the property \"schema\" must be text"),
        Arguments.of("{\"artifact\": {\"name\": \"cdap-data-streams\"}}", "only batch pipelines"));
  }

  @ParameterizedTest
  @MethodSource("malformed")
  void saysWhereAFileGoesWrong(String json, String expected) {
    assertThatThrownBy(() -> PipelineFile.of("p.json", json))
        .isInstanceOf(CliException.class)
        .hasMessageStartingWith("p.json, line ")
        .hasMessageContaining(expected);
  }

  @Test
  void doesNotQuoteAPasswordThatLacksItsQuotes() {
    assertThatThrownBy(() -> PipelineFile.of("p.json", "{\"password\": hunter2}"))
        .hasMessageContaining("text needs double quotes")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsAFileAsWindowsSavesIt(String encoding) throws IOException {
    String text = "\uFEFF" + VALID.replace("\"in\"", "\"é\"").replace("\n", "\r\n");
    Path file = Files.writeString(folder.resolve("My copy.JSON"), text, Charset.forName(encoding));

    Pipeline pipeline = PipelineFile.read(file);

    assertThat(pipeline.name()).isEqualTo("My_copy");
    assertThat(pipeline.stages()).extracting(Stage::name).containsExactly("é");
  }
}
