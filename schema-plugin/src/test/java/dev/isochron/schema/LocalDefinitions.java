package dev.isochron.schema;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.fields.TypeNames;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.SchemaEnvironment;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.List;
import java.util.Optional;

/** Definitions whose files are local, and their schemas as short text. */
public final class LocalDefinitions implements SchemaEnvironment {
  private LocalDefinitions() {}

  /** The keys are those of one definition, besides its id. */
  public static ResolvedSchema load(String keys) {
    return Definitions.parse("schemas: [{id: it, " + keys + "}]")
        .get("it")
        .load(new LocalDefinitions());
  }

  public static Fault faultOf(String keys) {
    return catchThrowableOfType(FaultException.class, () -> load(keys)).faults().get(0);
  }

  /** Each field as its name and type, with a question mark if it is nullable. */
  public static List<String> fieldsOf(Schema record) {
    return record.getFields().stream()
        .map(
            field ->
                field.getName()
                    + " "
                    + TypeNames.of(field.getSchema())
                    + (field.getSchema().isNullable() ? "?" : ""))
        .toList();
  }

  public static Schema inside(Schema record, String field) {
    return SchemaTypes.withoutNull(record.getField(field).getSchema());
  }

  @Override
  public InputStream open(String path) throws IOException {
    return Files.newInputStream(Path.of(path));
  }

  @Override
  public Optional<Class<? extends Driver>> hiveDriver() {
    return Optional.empty();
  }
}
