package dev.isochron.schema;

import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.schema.definition.DefinitionValue;
import dev.isochron.schema.definition.Hocon;
import dev.isochron.schema.definition.SchemaProperty;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** The definitions of one HOCON text. */
public final class Definitions {
  private final Map<String, Definition> byId = new LinkedHashMap<>();

  private Definitions() {}

  /** Fails with the id, the key and the line of every bad one. */
  public static Definitions parse(String hocon) {
    Definitions definitions = new Definitions();
    DefinitionValue.readAll(
        Hocon.definitionsIn(hocon), item -> definitions.add(new Definition(item.object())));
    return definitions;
  }

  private Definition add(Definition definition) {
    if (byId.putIfAbsent(definition.id(), definition) != null) {
      throw definition.idLocation.fault(
          "An earlier definition has the same id.", "Rename one of them.");
    }
    return definition;
  }

  public Collection<Definition> all() {
    return byId.values();
  }

  public Definition get(String id) {
    Definition definition = byId.get(id);
    if (definition == null) {
      throw new FaultException(
          "No definition has the id " + MessageText.value(id) + ".",
          byId.isEmpty()
              ? "Add one."
              : "Use one of " + MessageText.message(String.join(", ", byId.keySet())),
          SchemaProperty.SCHEMA_ID);
    }
    return definition;
  }
}
