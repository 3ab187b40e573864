package dev.isochron.cli.pipeline;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.InstalledPlugins;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** Reads a pipeline's JSON, and says where a malformed one goes wrong. */
public final class PipelineFile {
  private static final ObjectMapper STRICT =
      new ObjectMapper()
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private final String fileName;
  private final byte[] content;

  private PipelineFile(String fileName, byte[] content) {
    this.fileName = fileName;
    this.content = content;
  }

  public static Pipeline read(Path file) throws IOException {
    if (Files.isDirectory(file) || !Files.isReadable(file)) {
      throw new CliException("There is no readable file " + file + ".");
    }
    String name = file.getFileName().toString().replaceFirst("(?i)\\.json$", "");
    return new PipelineFile(file.toString(), Files.readAllBytes(file)).parse(name);
  }

  public static Pipeline of(String name, String json) throws IOException {
    return new PipelineFile(name, json.getBytes(StandardCharsets.UTF_8)).parse(name);
  }

  private Pipeline parse(String defaultName) throws IOException {
    JsonNode json;
    try {
      json = STRICT.readTree(content);
    } catch (JsonProcessingException e) {
      throw malformed(e.getLocation(), describe(e));
    } catch (CharConversionException e) {
      throw new CliException(fileName + " is not text in UTF-8 or UTF-16.", e);
    }
    expect(json.isObject(), "", "a pipeline is a JSON object, as Studio exports it");
    String artifact = json.at("/artifact/name").asText(InstalledPlugins.PIPELINE_ARTIFACT);
    expect(
        artifact.equals(InstalledPlugins.PIPELINE_ARTIFACT),
        "/artifact/name",
        "only batch pipelines (" + InstalledPlugins.PIPELINE_ARTIFACT + ") can be run");
    expect(json.path("config").isObject(), "/config", "\"config\" must be an object");
    JsonNode stages = json.at("/config/stages");
    expect(stages.isArray() && !stages.isEmpty(), "/config/stages", "\"stages\" must list stages");
    checkStages(json, "/config/stages");
    checkStages(json, "/config/postActions");
    return new Pipeline((ObjectNode) json, defaultName);
  }

  private void checkStages(JsonNode json, String list) throws IOException {
    for (int i = 0; i < json.at(list).size(); i++) {
      String stage = list + "/" + i;
      for (String part : List.of("/name", "/plugin/name", "/plugin/type")) {
        JsonNode text = json.at(stage + part);
        expect(
            text.isTextual() && !text.asText().isEmpty(),
            stage + part,
            "a stage needs \"" + part.substring(1).replace('/', '.') + "\" as text");
      }
      String at = stage + "/plugin/properties";
      JsonNode properties = json.at(at);
      expect(
          properties.isObject() || properties.isMissingNode() || properties.isNull(),
          at,
          "\"properties\" must be an object");
      for (Map.Entry<String, JsonNode> property : properties.properties()) {
        expect(
            property.getValue().isValueNode(),
            JsonPointer.compile(at).appendProperty(property.getKey()).toString(),
            "the property \"" + property.getKey() + "\" must be text");
      }
    }
  }

  /** The parser quotes the token that it stumbled on, which may be a password. */
  private static String describe(JsonProcessingException failure) {
    String message = String.valueOf(failure.getOriginalMessage());
    if (failure instanceof JsonEOFException) {
      return "the file ends before the JSON does";
    }
    if (message.startsWith("Unrecognized token") || message.startsWith("Non-standard token")) {
      return "this is not a JSON value; text needs double quotes";
    }
    if (message.startsWith("Trailing token")) {
      return "there is more after the end of the pipeline";
    }
    if (message.startsWith("Invalid UTF-8")) {
      return "this is not UTF-8; save the file in that encoding";
    }
    return message.replaceFirst("\\s*\\((for \\w+ starting at|not recognized as).*", "");
  }

  private void expect(boolean holds, String pointer, String problem) throws IOException {
    if (!holds) {
      throw malformed(locate(JsonPointer.compile(pointer)), problem);
    }
  }

  /** Where the value stands, or else the nearest thing around it. */
  @Nullable
  private JsonLocation locate(JsonPointer pointer) throws IOException {
    try (JsonParser parser = STRICT.createParser(content)) {
      while (parser.nextToken() != null) {
        if (parser.getParsingContext().pathAsPointer().equals(pointer)) {
          return parser.currentTokenLocation();
        }
      }
    }
    return pointer.matches() ? null : locate(pointer.head());
  }

  private CliException malformed(@Nullable JsonLocation at, String problem) {
    int line = at == null ? 1 : at.getLineNr();
    int column = at == null ? 1 : at.getColumnNr();
    return new CliException(
        "%s, line %d, column %d: %s.".formatted(fileName, line, column, problem));
  }
}
