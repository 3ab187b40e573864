package dev.isochron.schema;

import dev.isochron.database.fault.Shown;
import dev.isochron.schema.definition.Keys;
import dev.isochron.schema.definition.Layout;
import dev.isochron.schema.definition.Place;
import dev.isochron.schema.definition.SchemaSource;
import dev.isochron.schema.definition.Setting;
import dev.isochron.schema.definition.Surroundings;
import java.util.Collections;
import java.util.Map;

/** One named schema. Its keys are checked, and nothing is fetched before {@link #load}. */
public final class Definition {
  private final String id;
  private final Place placeOfId;
  private final DefinitionKind kind;
  private final String description;
  private final Map<String, String> metadata;
  private final SchemaSource source;

  Definition(Keys untitled) {
    Keys keys = untitled.titled("Schema " + Shown.value(untitled.required("id").name()));
    id = keys.required("id").name();
    placeOfId = keys.placeOf("id");
    kind = DefinitionKind.of(keys.required("kind"));
    description = keys.optional("description").map(Setting::text).orElse("");
    metadata = keys.optional("metadata").map(Setting::pairs).orElse(Collections.emptyMap());
    source = kind.read(id, keys);
    keys.rejectOthers();
  }

  public String id() {
    return id;
  }

  Place placeOfId() {
    return placeOfId;
  }

  public DefinitionKind kind() {
    return kind;
  }

  /** Empty if it has none. */
  public String description() {
    return description;
  }

  public Map<String, String> metadata() {
    return metadata;
  }

  public Layout load(Surroundings surroundings) {
    return source.load(surroundings);
  }
}
