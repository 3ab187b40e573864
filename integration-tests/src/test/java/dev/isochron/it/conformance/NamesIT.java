package dev.isochron.it.conformance;

import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.read.ReadSpec;
import dev.isochron.it.servers.Feature;
import dev.isochron.it.servers.Flavor;
import dev.isochron.it.servers.Product;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class NamesIT extends LoadScenarios {

  @Test
  void awkwardColumnsKeepTheirNames() {
    needs(Feature.PUNCTUATION_IN_NAMES);
    List<String> names =
        List.of(
            "order",
            "a b",
            "a_b",
            "1st",
            "why?",
            "q" + quotes() + "q",
            "back\\",
            "$CONDITIONS",
            "x;--",
            "é",
            "a",
            "{fn a}");
    String columns =
        names.stream()
            .map(name -> product.flavor().quote(name) + " INT")
            .collect(Collectors.joining(", "));
    String from =
        server.table(
            columns, "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12", "0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0");
    String to = server.table(columns);

    List<StructuredRecord> records =
        engine.read(
            ReadSpec.table(null, from)
                .splitBy("why?")
                .consistency(ReadSpec.Consistency.NEVER)
                .numSplits(2));
    engine.write(engine.into(to), records);

    assertThat(records.get(0).getSchema().getFields())
        .extracting(Schema.Field::getName)
        .isEqualTo(names);
    assertThat(server.rows("SELECT * FROM " + to + " ORDER BY 1"))
        .containsExactly("0|0|0|0|0|0|0|0|0|0|0|0", "1|2|3|4|5|6|7|8|9|10|11|12");
  }

  @Test
  void anAwkwardTableNameIsFoundBareOrQuoted() {
    needs(Feature.PUNCTUATION_IN_NAMES);
    String name = server.newName() + ".a " + quotes() + "b; drop";
    server.tableNamed(product.flavor().quote(name), "v INT");

    for (String typed : List.of(name, product.flavor().quote(name))) {
      engine.write(engine.into(typed), List.of(row(schema("v", INT), 1)));
    }

    assertThat(server.count(product.flavor().quote(name))).isEqualTo(2);
    assertThat(engine.read(ReadSpec.table(null, name))).hasSize(2);
  }

  @Test
  void aTableNameMayBeQualifiedOrInAFoldedCase() {
    needs(Feature.SCHEMA_NAME);
    String table = server.table("v INT", "1");
    String schema = server.schema();
    // MySQL on Linux folds no table names, nor does BigQuery.
    boolean folds = product.flavor() != Flavor.MYSQL && product != Product.BIGQUERY;
    String otherCase = folds ? "I" + table.substring(1) : table;

    assertThat(engine.read(ReadSpec.table(schema, otherCase))).hasSize(1);
    assertThat(engine.read(ReadSpec.table(null, schema + "." + otherCase))).hasSize(1);
  }

  @Test
  void sqlInATableNameIsOnlyAName() {
    String table = server.table("v INT", "1");

    assertThatThrownBy(() -> engine.into(table + "; DELETE FROM " + table))
        .hasMessageContaining("There is no table");
    assertThatThrownBy(() -> engine.into(table.replace('_', '%')))
        .hasMessageContaining("There is no table");
    assertThat(server.count(table)).isEqualTo(1);
  }

  @Test
  void twoEqualLabelsAskForAnAlias() {
    assertThatThrownBy(() -> engine.plan(ReadSpec.query("SELECT 1 AS a, 2 AS a")))
        .hasMessageMatching("(?i).*(alias|ambiguous|duplicate).*");
  }

  /** Oracle has no way to put a double quote in a name. */
  private String quotes() {
    return product == Product.ORACLE ? "`']" : "\"`']";
  }
}
