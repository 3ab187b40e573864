package dev.isochron.database.stage.watermark;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import javax.annotation.Nullable;

/** How far a source has delivered its table's changes. Every later release must read its form. */
public final class SavedPosition {
  private static final int FORMAT = 1;

  /** Its names are stored. */
  public enum State {
    /** The log may be held already, and no row has been read. */
    NEW,
    /** The log is held from the position, and no run has delivered every row yet. */
    COPYING,
    /** The sinks have every change before the position. */
    FOLLOWING,
    /** Changes may have been missed, so only a run that starts again can go on. */
    STOPPED
  }

  private final String reader;
  private final State state;
  private final String position;
  private final String version;
  private final List<String> columns;
  @Nullable private List<String> targets;

  private SavedPosition(
      String reader, State state, String position, String version, List<String> columns) {
    this.reader = reader;
    this.state = state;
    this.position = position;
    this.version = version;
    this.columns = Collections.unmodifiableList(new ArrayList<>(columns));
  }

  /** Its name is random, since two CDAPs may run one pipeline against one database. */
  public static SavedPosition ofNewReader() {
    String reader =
        "isochron_pipeline_" + UUID.randomUUID().toString().replace("-", "").substring(12);
    return new SavedPosition(reader, State.NEW, "", "", Collections.emptyList());
  }

  /** The name under which the database holds its log. */
  public String reader() {
    return reader;
  }

  public State state() {
    return state;
  }

  public String position() {
    return position;
  }

  /** The table's, by {@link dev.isochron.database.changes.ChangeSource#versionOf}. */
  public String version() {
    return version;
  }

  /** The columns that the sinks have of every row. */
  public List<String> columns() {
    return columns;
  }

  public SavedPosition copyingFrom(String start, String tableVersion) {
    return new SavedPosition(reader, State.COPYING, start, tableVersion, columns);
  }

  public SavedPosition followingFrom(String next) {
    return new SavedPosition(reader, State.FOLLOWING, next, version, columns);
  }

  public SavedPosition withColumns(List<String> names) {
    return new SavedPosition(reader, state, position, version, names);
  }

  /** The identities of the tables that the sinks have filled. Null if they are not on record. */
  @Nullable
  public List<String> targets() {
    return targets;
  }

  SavedPosition withTargets(List<String> identities) {
    SavedPosition position = withColumns(columns);
    position.targets = Collections.unmodifiableList(new ArrayList<>(identities));
    return position;
  }

  public SavedPosition stopped() {
    return new SavedPosition(reader, State.STOPPED, "", "", Collections.emptyList());
  }

  /** The owner's names are for a person who looks at the file. */
  byte[] content(String pipeline, String stage, String table) {
    JsonObject json = new JsonObject();
    json.addProperty("format", FORMAT);
    json.addProperty("pipeline", pipeline);
    json.addProperty("stage", stage);
    json.addProperty("table", table);
    json.addProperty("reader", reader);
    json.addProperty("state", state.name().toLowerCase(Locale.ROOT));
    json.addProperty("position", position);
    json.addProperty("version", version);
    json.add("columns", new Gson().toJsonTree(columns));
    if (targets != null) {
      json.add("targets", new Gson().toJsonTree(targets));
    }
    return (json + "\n").getBytes(StandardCharsets.UTF_8);
  }

  static SavedPosition parse(byte[] content) throws IOException {
    try {
      JsonObject json =
          new JsonParser().parse(new String(content, StandardCharsets.UTF_8)).getAsJsonObject();
      if (member(json, "format").getAsInt() > FORMAT) {
        throw new IOException(
            "a later release of Isochron wrote it, in format " + json.get("format"));
      }
      String reader = member(json, "reader").getAsString();
      if (!reader.matches("[a-z0-9_]{1,40}")) {
        throw new JsonParseException("The reader's name is invalid");
      }
      SavedPosition position =
          new SavedPosition(
              reader,
              State.valueOf(member(json, "state").getAsString().toUpperCase(Locale.ROOT)),
              member(json, "position").getAsString(),
              member(json, "version").getAsString(),
              texts(json, "columns"));
      return json.has("targets") ? position.withTargets(texts(json, "targets")) : position;
    } catch (JsonParseException
        | IllegalStateException
        | UnsupportedOperationException
        | IllegalArgumentException e) {
      throw new IOException("it is not a position", e);
    }
  }

  private static List<String> texts(JsonObject json, String name) {
    List<String> texts = new ArrayList<>();
    member(json, name).getAsJsonArray().forEach(each -> texts.add(each.getAsString()));
    return texts;
  }

  private static JsonElement member(JsonObject json, String name) {
    if (!json.has(name)) {
      throw new JsonParseException("There is no " + name);
    }
    return json.get(name);
  }
}
