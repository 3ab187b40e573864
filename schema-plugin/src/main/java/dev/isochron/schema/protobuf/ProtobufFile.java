package dev.isochron.schema.protobuf;

import dev.isochron.schema.definition.Keys;
import dev.isochron.schema.definition.Layout;
import dev.isochron.schema.definition.MessageType;
import dev.isochron.schema.definition.Place;
import dev.isochron.schema.definition.SchemaFile;
import dev.isochron.schema.definition.SchemaSource;
import dev.isochron.schema.definition.Setting;
import dev.isochron.schema.definition.Surroundings;

/** The kind protobuf: a message in a descriptor set. */
public final class ProtobufFile implements SchemaSource {
  private final SchemaFile file;
  private final String message;
  private final Place placeOfMessage;
  private final boolean keepsNanos;

  public ProtobufFile(Keys keys) {
    file = new SchemaFile(keys.required("schema"));
    message = keys.required("message").name();
    placeOfMessage = keys.placeOf("message");
    keepsNanos = keys.optional("keepNanos").map(Setting::flag).orElse(false);
  }

  @Override
  public Layout load(Surroundings surroundings) {
    DescriptorSet set = file.parse(surroundings, DescriptorSet::new);
    MessageBinding binding =
        placeOfMessage.blaming(() -> Bindings.of(set.message(message), keepsNanos));
    return new Layout(binding.schema())
        .withFieldNumbers(binding.fieldNumbers())
        .withMessageType(new MessageType(set.content(), message, keepsNanos));
  }
}
