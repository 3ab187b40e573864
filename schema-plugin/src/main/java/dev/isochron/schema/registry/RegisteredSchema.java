package dev.isochron.schema.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isochron.fault.MessageText;
import dev.isochron.schema.avro.AvroParser;
import dev.isochron.schema.avro.AvroTypes;
import dev.isochron.schema.definition.DefinitionObject;
import dev.isochron.schema.definition.DefinitionValue;
import dev.isochron.schema.definition.KeyPath;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.SchemaEnvironment;
import dev.isochron.schema.definition.SchemaSource;
import dev.isochron.schema.definition.UnusableSchemaException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The kind registry: an Avro schema behind Confluent's REST API. */
public final class RegisteredSchema implements SchemaSource {
  private static final int MOST_REFERENCES = 1000;

  private final RegistryClient client;
  private final boolean validatesDefaults;
  private final SchemaLookup lookup;
  private final KeyPath place;

  public RegisteredSchema(DefinitionObject keys) {
    client = new RegistryClient(keys);
    validatesDefaults = AvroParser.validatesDefaults(keys);
    Optional<DefinitionValue> id = keys.optional("schemaId");
    Optional<DefinitionValue> subject = keys.optional("schemaSubject");
    Optional<DefinitionValue> version = keys.optional("version");
    if (id.isPresent() == subject.isPresent()) {
      throw keys.placeOf("schemaSubject")
          .fault(
              "Exactly one of schemaId and schemaSubject must be set.",
              "Set one, and not the other.");
    }
    if (id.isPresent() && version.isPresent()) {
      throw version
          .get()
          .place()
          .fault("A schemaId has no versions.", "Remove it, or use schemaSubject.");
    }
    place = keys.placeOf(id.isPresent() ? "schemaId" : "schemaSubject");
    lookup =
        id.isPresent()
            ? SchemaLookup.forId(id.get().integer(0))
            : SchemaLookup.forSubject(
                subject.get().name(), version.map(RegisteredSchema::versionOf).orElse("latest"));
  }

  private static String versionOf(DefinitionValue version) {
    return version.text().matches("(?i)latest|-1")
        ? "latest"
        : Integer.toString(version.integer(1));
  }

  @Override
  public ResolvedSchema load(SchemaEnvironment environment) {
    Map<String, String> texts = new LinkedHashMap<>();
    AvroParser parser = new AvroParser(validatesDefaults);
    return place.blaming(
        () -> {
          String own = fetch(lookup, new ArrayList<>(), texts);
          // One schema may be registered under several subjects, and can be defined only once.
          texts.values().stream().distinct().forEach(parser::parse);
          return AvroTypes.layoutOf(parser.parse(own));
        });
  }

  /** Gives a schema's text, and puts those that it refers to in the order of their use. */
  private String fetch(SchemaLookup wanted, List<String> waiting, Map<String, String> referred) {
    if (waiting.contains(wanted.path()) || waiting.size() + referred.size() > MOST_REFERENCES) {
      throw new UnusableSchemaException(
          "The references of " + wanted + " have no end.", "Correct them in the registry.");
    }
    JsonNode reply = client.get(wanted, place);
    String type = reply.path("schemaType").asText("AVRO");
    if (!type.equals("AVRO")) {
      throw new UnusableSchemaException(
          "The registry has "
              + wanted
              + " as "
              + MessageText.value(type)
              + ", and only Avro is read from there.",
          "For Protobuf, use the kind protobuf with a descriptor set.");
    }
    waiting.add(wanted.path());
    for (JsonNode reference : reply.path("references")) {
      SchemaLookup other =
          wanted.reference(reference.path("subject").asText(), reference.path("version").asInt(-1));
      if (!referred.containsKey(other.path())) {
        referred.put(other.path(), fetch(other, waiting, referred));
      }
    }
    waiting.remove(wanted.path());
    return reply.path("schema").asText();
  }
}
