package dev.isochron.schema.avro;

import dev.isochron.schema.definition.Keys;
import dev.isochron.schema.definition.Layout;
import dev.isochron.schema.definition.SchemaFile;
import dev.isochron.schema.definition.SchemaSource;
import dev.isochron.schema.definition.Surroundings;

/** The kind avro: an .avsc file. */
public final class AvroFile implements SchemaSource {
  private final SchemaFile file;
  private final boolean validatesDefaults;

  public AvroFile(Keys keys) {
    file = new SchemaFile(keys.required("schema"));
    validatesDefaults = AvroParser.validatesDefaults(keys);
  }

  @Override
  public Layout load(Surroundings surroundings) {
    return file.parse(
        surroundings,
        content -> AvroTypes.layoutOf(new AvroParser(validatesDefaults).parse(content)));
  }
}
