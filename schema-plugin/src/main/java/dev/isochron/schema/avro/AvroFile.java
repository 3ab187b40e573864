package dev.isochron.schema.avro;

import dev.isochron.schema.definition.DefinitionObject;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.SchemaEnvironment;
import dev.isochron.schema.definition.SchemaFile;
import dev.isochron.schema.definition.SchemaSource;

/** The kind avro: an .avsc file. */
public final class AvroFile implements SchemaSource {
  private final SchemaFile file;
  private final boolean validatesDefaults;

  public AvroFile(DefinitionObject keys) {
    file = new SchemaFile(keys.required("schema"));
    validatesDefaults = AvroParser.validatesDefaults(keys);
  }

  @Override
  public ResolvedSchema load(SchemaEnvironment environment) {
    return file.parse(
        environment,
        content -> AvroTypes.layoutOf(new AvroParser(validatesDefaults).parse(content)));
  }
}
