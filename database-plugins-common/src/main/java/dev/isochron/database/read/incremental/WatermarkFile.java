package dev.isochron.database.read.incremental;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.isochron.fault.MessageText;
import dev.isochron.values.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.LongStream;

/** The name and the stored form of one incremental watermark. Every later release must read it. */
public final class WatermarkFile implements Serializable {
  private static final int FORMAT = 2;

  private final String pipeline;
  private final String stage;
  private final String server;
  private final String table;
  private final String column;

  public WatermarkFile(String pipeline, String stage, String server, String table, String column) {
    this.pipeline = pipeline;
    this.stage = stage;
    this.server = server;
    this.table = table;
    this.column = column;
  }

  /** A digest, since names can hold anything. The file says in clear whose it is. */
  public String name() {
    return Sha256.of(pipeline, stage, table, column) + ".json";
  }

  public String leaseName() {
    return name() + ".lease";
  }

  public byte[] contentFor(Watermark watermark) {
    JsonObject json = new JsonObject();
    json.addProperty("format", FORMAT);
    json.addProperty("pipeline", pipeline);
    json.addProperty("stage", stage);
    json.addProperty("server", server);
    json.addProperty("table", table);
    json.addProperty("column", column);
    json.addProperty("mark", watermark.value().orElse(null));
    json.addProperty(
        "overlapStart", watermark.overlapStart().map(BigDecimal::toPlainString).orElse(null));
    OverlapDigests overlap = watermark.overlap().orElse(OverlapDigests.UNKNOWN);
    json.addProperty("rows", overlap.isKnown() ? encode(overlap.rows()) : null);
    json.addProperty("keys", overlap.isKnown() ? encode(overlap.keys()) : null);
    return (json + "\n").getBytes(StandardCharsets.UTF_8);
  }

  public Watermark parse(InputStream content) throws IOException {
    return parse(content, true);
  }

  /** For a file whose pipeline's name already tells its servers apart. */
  public Watermark parseOfAnyServer(InputStream content) throws IOException {
    return parse(content, false);
  }

  private Watermark parse(InputStream content, boolean checksServer) throws IOException {
    try {
      JsonObject json =
          new JsonParser()
              .parse(new InputStreamReader(content, StandardCharsets.UTF_8))
              .getAsJsonObject();
      if (json.has("format") && json.get("format").getAsInt() > FORMAT) {
        throw new IOException(
            "a later release of Isochron wrote it, in format " + json.get("format"));
      }
      if (!json.has("format") || !json.has("server") || !json.has("mark")) {
        throw new IOException("it is not a watermark");
      }
      Watermark watermark = watermarkIn(json);
      // The table may have moved, or this may be another of the same name. Only the user knows.
      if (checksServer && !json.get("server").getAsString().equals(server)) {
        throw new IOException(
            "it was saved at "
                + MessageText.value(watermark.value().orElse(null))
                + " for another host or port");
      }
      return watermark;
    } catch (JsonParseException
        | IllegalStateException
        | UnsupportedOperationException
        | IllegalArgumentException e) {
      throw new IOException("it is not a watermark", e);
    }
  }

  private static Watermark watermarkIn(JsonObject json) {
    String value = text(json, "mark").orElse(null);
    if (json.get("format").getAsInt() == 1) {
      return new Watermark(value);
    }
    return new Watermark(
        value,
        text(json, "overlapStart").map(BigDecimal::new).orElse(null),
        text(json, "rows")
            .map(rows -> OverlapDigests.of(decode(rows), decode(text(json, "keys").orElse(""))))
            .orElse(OverlapDigests.UNKNOWN));
  }

  private static Optional<String> text(JsonObject json, String name) {
    JsonElement value = json.get(name);
    if (value == null) {
      throw new JsonParseException("There is no " + name);
    }
    return value.isJsonNull() ? Optional.empty() : Optional.of(value.getAsString());
  }

  private static String encode(long[] digests) {
    ByteBuffer bytes = ByteBuffer.allocate(digests.length * Long.BYTES);
    LongStream.of(digests).sorted().forEach(bytes::putLong);
    return Base64.getEncoder().encodeToString(bytes.array());
  }

  private static long[] decode(String text) {
    LongBuffer stored = ByteBuffer.wrap(Base64.getDecoder().decode(text)).asLongBuffer();
    long[] digests = new long[stored.remaining()];
    stored.get(digests);
    return digests;
  }
}
