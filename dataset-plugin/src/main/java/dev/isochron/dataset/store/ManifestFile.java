package dev.isochron.dataset.store;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.isochron.dataset.folder.Folder;
import dev.isochron.dataset.format.FileSetFormat;
import dev.isochron.values.PartitionExpression;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A manifest's stored form, in JSON. Later releases must go on reading each version of it. */
final class ManifestFile {
  private static final int VERSION = 1;

  private ManifestFile() {}

  static void write(Folder folder, String path, Manifest manifest) throws IOException {
    JsonObject json = new JsonObject();
    json.addProperty("version", VERSION);
    json.addProperty("number", manifest.number);
    json.addProperty("load", manifest.load);
    if (manifest.layout().isPresent()) {
      FileSetLayout layout = manifest.layout().get();
      json.addProperty("dataset", layout.dataset());
      json.addProperty("format", layout.format().label());
      layout.partitionBy().ifPresent(by -> json.addProperty("partitionBy", by.toString()));
    }
    json.add(
        "schemas", array(manifest.schemas, schema -> new JsonParser().parse(schema.toString())));
    json.add("add", array(manifest.added, file -> toJson(file, manifest.schemas)));
    json.add("remove", array(manifest.removed, JsonPrimitive::new));
    try (OutputStream out = folder.create(path)) {
      out.write(json.toString().getBytes(StandardCharsets.UTF_8));
    }
  }

  private static <T> JsonArray array(List<T> items, Function<T, JsonElement> toJson) {
    JsonArray array = new JsonArray();
    items.forEach(item -> array.add(toJson.apply(item)));
    return array;
  }

  private static JsonElement toJson(ManifestEntry file, List<Schema> schemas) {
    JsonObject json = new JsonObject();
    json.addProperty("path", file.path());
    json.addProperty("bytes", file.bytes());
    json.addProperty("rows", file.statistics().rows());
    json.addProperty("leastTime", file.statistics().least().toString());
    json.addProperty("greatestTime", file.statistics().greatest().toString());
    json.addProperty("schema", schemas.indexOf(file.schema()));
    return json;
  }

  static Manifest read(Folder folder, String path) throws IOException {
    try (Reader in = new InputStreamReader(folder.open(path), StandardCharsets.UTF_8)) {
      JsonObject json = new JsonParser().parse(in).getAsJsonObject();
      int version = json.get("version").getAsInt();
      if (version != VERSION) {
        throw new IOException(
            path + " has version " + version + ", which needs a newer release of Isochron");
      }
      return fromJson(json);
    } catch (RuntimeException e) {
      throw new IOException(path + " is damaged", e);
    }
  }

  private static Manifest fromJson(JsonObject json) throws IOException {
    List<Schema> schemas = new ArrayList<>();
    for (JsonElement schema : json.getAsJsonArray("schemas")) {
      schemas.add(Schema.parseJson(schema.toString()));
    }
    List<ManifestEntry> added = new ArrayList<>();
    json.getAsJsonArray("add").forEach(file -> added.add(file(file.getAsJsonObject(), schemas)));
    List<String> removed = new ArrayList<>();
    json.getAsJsonArray("remove")
        .forEach(path -> removed.add(ManifestEntry.checked(path.getAsString())));
    return new Manifest(
        json.get("number").getAsLong(),
        json.get("load").getAsString(),
        json.has("format") ? layout(json) : null,
        schemas,
        added,
        removed);
  }

  private static FileSetLayout layout(JsonObject json) {
    return new FileSetLayout(
        json.get("dataset").getAsString(),
        FileSetFormat.valueOf(json.get("format").getAsString().toUpperCase(Locale.ROOT)),
        json.has("partitionBy")
            ? PartitionExpression.parsePeriod(json.get("partitionBy").getAsString()).get()
            : null);
  }

  private static ManifestEntry file(JsonObject json, List<Schema> schemas) {
    RowStatistics statistics =
        new RowStatistics(
            json.get("rows").getAsLong(),
            Instant.parse(json.get("leastTime").getAsString()),
            Instant.parse(json.get("greatestTime").getAsString()));
    return new ManifestEntry(
        json.get("path").getAsString(),
        json.get("bytes").getAsLong(),
        statistics,
        schemas.get(json.get("schema").getAsInt()));
  }
}
