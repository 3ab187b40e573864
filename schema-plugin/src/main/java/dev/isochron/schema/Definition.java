package dev.isochron.schema;

import dev.isochron.fault.MessageText;
import dev.isochron.schema.definition.DefinitionObject;
import dev.isochron.schema.definition.DefinitionValue;
import dev.isochron.schema.definition.KeyPath;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.SchemaEnvironment;
import dev.isochron.schema.definition.SchemaSource;
import java.util.Collections;
import java.util.Map;

/** One named schema. Its keys are checked, and nothing is fetched before {@link #load}. */
public final class Definition {
  private final String id;
  final KeyPath idLocation;
  private final DefinitionKind kind;
  private final String description;
  private final Map<String, String> metadata;
  private final SchemaSource source;

  Definition(DefinitionObject untitled) {
    DefinitionObject object =
        untitled.titled("Schema " + MessageText.value(untitled.required("id").name()));
    id = object.required("id").name();
    idLocation = object.locationOf("id");
    kind = DefinitionKind.of(object.required("kind"));
    description = object.optional("description").map(DefinitionValue::text).orElse("");
    metadata =
        object.optional("metadata").map(DefinitionValue::pairs).orElse(Collections.emptyMap());
    source = kind.read(id, object);
    object.rejectOthers();
  }

  public String id() {
    return id;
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

  public ResolvedSchema load(SchemaEnvironment environment) {
    return source.load(environment);
  }
}
