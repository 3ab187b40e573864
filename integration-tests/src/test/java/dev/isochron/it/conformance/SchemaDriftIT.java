package dev.isochron.it.conformance;

import static dev.isochron.fields.SchemaTypes.fieldsOf;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.stage.record.ColumnInspector;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.match.SchemaDiff;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a drift check makes of each database's columns. */
class SchemaDriftIT extends Scenarios {
  private List<String> differences(Schema expected, String table) {
    try (Database database = engine.open()) {
      return new SchemaDiff(false)
          .add(
              new ResolvedSchema(expected),
              ColumnInspector.of(database, database.table(null, table)))
          .lines();
    }
  }

  @Test
  void aCreatedTableMatchesItsSchema() {
    assumeTrue(server.isReal(), "its stand-in lacks some of the types");
    String table = server.nameToDrop();
    List<Schema.Field> fields = new ArrayList<>(EveryField.SCHEMA.getFields());
    // Where no decimal is wide enough, the column is text.
    fields.removeIf(field -> field.getName().equals("huge"));
    try (Database database = engine.open()) {
      new TableCatalog(database).create(null, table).columns(fieldsOf(fields)).commit();
    }

    assertThat(differences(Schema.recordOf("all", fields), table)).isEmpty();
  }

  @Test
  void aColumnOfAnotherTypeIsFound() {
    String table = server.table("id INT, v VARCHAR(9)");

    assertThat(differences(schema("id", STRING, "v", STRING), table))
        .singleElement()
        .asString()
        .startsWith("retyped: ")
        .endsWith("expected string");
  }
}
