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
  private static final int MAX_REFERENCES = 1000;

  private final RegistryClient client;
  private final boolean validatesDefaults;
  private final SchemaLookup lookup;
  private final KeyPath location;

  public RegisteredSchema(DefinitionObject object) {
    client = new RegistryClient(object);
    validatesDefaults = AvroParser.validatesDefaults(object);
    Optional<DefinitionValue> id = object.optional("schemaId");
    Optional<DefinitionValue> subject = object.optional("schemaSubject");
    Optional<DefinitionValue> version = object.optional("version");
    if (id.isPresent() == subject.isPresent()) {
      throw object
          .locationOf("schemaSubject")
          .fault(
              "Exactly one of schemaId and schemaSubject must be set.",
              "Set one, and not the other.");
    }
    if (id.isPresent() && version.isPresent()) {
      throw version
          .get()
          .location()
          .fault("A schemaId has no versions.", "Remove it, or use schemaSubject.");
    }
    location = object.locationOf(id.isPresent() ? "schemaId" : "schemaSubject");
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
    return location.locatingErrorsIn(
        () -> {
          String own = fetch(lookup, new ArrayList<>(), texts);
          // One schema may be registered under several subjects, and can be defined only once.
          texts.values().stream().distinct().forEach(parser::parse);
          return AvroTypes.resolve(parser.parse(own));
        });
  }

  /** Returns a schema's text, and adds its references to {@code referred}, dependencies first. */
  private String fetch(SchemaLookup wanted, List<String> waiting, Map<String, String> referred) {
    if (waiting.contains(wanted.path()) || waiting.size() + referred.size() > MAX_REFERENCES) {
      throw new UnusableSchemaException(
          "The references of " + wanted + " have no end.", "Correct them in the registry.");
    }
    JsonNode reply = client.get(wanted, location);
    String type = reply.path("schemaType").asText("AVRO");
    if (!type.equals("AVRO")) {
      throw new UnusableSchemaException(
          String.format(
              "The registry has %s as %s, and only Avro is read from there.",
              wanted, MessageText.value(type)),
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
