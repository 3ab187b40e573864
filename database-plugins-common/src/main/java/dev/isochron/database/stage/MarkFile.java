package dev.isochron.database.stage;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.isochron.database.fault.Shown;
import dev.isochron.database.read.Mark;
import dev.isochron.database.read.RowDigests;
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

/** The name and the stored form of one incremental mark. Every later release must read it. */
final class MarkFile implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int FORMAT = 2;

  private final String pipeline;
  private final String stage;
  private final String server;
  private final String table;
  private final String column;

  MarkFile(String pipeline, String stage, String server, String table, String column) {
    this.pipeline = pipeline;
    this.stage = stage;
    this.server = server;
    this.table = table;
    this.column = column;
  }

  /** A digest, since names can hold anything. The file says in clear whose it is. */
  String name() {
    return Digest.of(pipeline, stage, table, column) + ".json";
  }

  String leaseName() {
    return name() + ".lease";
  }

  byte[] contentFor(Mark mark) {
    JsonObject json = new JsonObject();
    json.addProperty("format", FORMAT);
    json.addProperty("pipeline", pipeline);
    json.addProperty("stage", stage);
    json.addProperty("server", server);
    json.addProperty("table", table);
    json.addProperty("column", column);
    json.addProperty("mark", mark.value().orElse(null));
    json.addProperty(
        "overlapStart", mark.overlapStart().map(BigDecimal::toPlainString).orElse(null));
    RowDigests overlap = mark.overlap().orElse(RowDigests.UNKNOWN);
    json.addProperty("rows", overlap.isKnown() ? encode(overlap.rows()) : null);
    json.addProperty("keys", overlap.isKnown() ? encode(overlap.keys()) : null);
    return (json + "\n").getBytes(StandardCharsets.UTF_8);
  }

  Mark parse(InputStream content) throws IOException {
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
        throw new IOException("it is not a mark");
      }
      Mark mark = markIn(json);
      // The table may have moved, or this may be another of the same name. Only the user knows.
      if (!json.get("server").getAsString().equals(server)) {
        throw new IOException(
            "it was saved at "
                + Shown.value(mark.value().orElse(null))
                + " for another host or port");
      }
      return mark;
    } catch (JsonParseException
        | IllegalStateException
        | UnsupportedOperationException
        | IllegalArgumentException e) {
      throw new IOException("it is not a mark", e);
    }
  }

  private static Mark markIn(JsonObject json) {
    String value = text(json, "mark").orElse(null);
    if (json.get("format").getAsInt() == 1) {
      return new Mark(value);
    }
    return new Mark(
        value,
        text(json, "overlapStart").map(BigDecimal::new).orElse(null),
        text(json, "rows")
            .map(rows -> RowDigests.of(decode(rows), decode(text(json, "keys").orElse(""))))
            .orElse(RowDigests.UNKNOWN));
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
