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

  public AvroFile(DefinitionObject object) {
    file = new SchemaFile(object.required("schema"));
    validatesDefaults = AvroParser.validatesDefaults(object);
  }

  @Override
  public ResolvedSchema load(SchemaEnvironment environment) {
    return file.parse(
        environment,
        content -> AvroTypes.resolve(new AvroParser(validatesDefaults).parse(content)));
  }
}
