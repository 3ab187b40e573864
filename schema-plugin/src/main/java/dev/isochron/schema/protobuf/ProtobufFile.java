package dev.isochron.schema.protobuf;

import dev.isochron.schema.definition.DefinitionObject;
import dev.isochron.schema.definition.DefinitionValue;
import dev.isochron.schema.definition.KeyPath;
import dev.isochron.schema.definition.MessageType;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.SchemaEnvironment;
import dev.isochron.schema.definition.SchemaFile;
import dev.isochron.schema.definition.SchemaSource;

/** The kind protobuf: a message in a descriptor set. */
public final class ProtobufFile implements SchemaSource {
  private final SchemaFile file;
  private final String message;
  private final KeyPath messageLocation;
  private final boolean keepsNanos;

  public ProtobufFile(DefinitionObject object) {
    file = new SchemaFile(object.required("schema"));
    message = object.required("message").name();
    messageLocation = object.locationOf("message");
    keepsNanos = object.optional("keepNanos").map(DefinitionValue::flag).orElse(false);
  }

  @Override
  public ResolvedSchema load(SchemaEnvironment environment) {
    DescriptorSet set = file.parse(environment, DescriptorSet::new);
    MessageBinding binding =
        messageLocation.locatingErrorsIn(() -> Bindings.of(set.message(message), keepsNanos));
    return new ResolvedSchema(binding.schema())
        .withFieldNumbers(binding.fieldNumbers())
        .withMessageType(new MessageType(set.content, message, keepsNanos));
  }
}
