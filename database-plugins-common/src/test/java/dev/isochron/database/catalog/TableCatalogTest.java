package dev.isochron.database.catalog;

import static dev.isochron.database.H2Database.pair;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.H2Database;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.NoSuchTableException;
import dev.isochron.database.table.TableExistsException;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TableCatalogTest {
  @AutoClose private final H2Database h2 = new H2Database();

  private final Database database = h2.open();
  private final TableCatalog catalog = new TableCatalog(database);

  @AfterEach
  void close() {
    database.close();
  }

  private List<String> columnsOf(String table) {
    return h2.query(
        "SELECT column_name, data_type, COALESCE(character_maximum_length, numeric_precision), is_nullable FROM information_schema.columns WHERE table_name = '"
            + table
            + "' ORDER BY ordinal_position");
  }

  @Test
  void aTableIsCreatedOnceListedAndDropped() {
    TableBuilder builder =
        catalog.create(null, "t").columns(H2Database.PAIR).primaryKey(List.of("id"));

    assertThat(builder.commit().key()).containsExactly("ID");
    assertThatThrownBy(builder::commit).isInstanceOf(TableExistsException.class);
    h2.execute("CREATE VIEW w AS SELECT 1 AS one");
    assertThat(catalog.list(null)).containsExactly(TableName.of("PUBLIC", "T"));

    catalog.drop(null, "t").commit();
    assertThat(h2.tables()).containsExactly("W");
    assertThatThrownBy(() -> catalog.load(null, "t")).isInstanceOf(NoSuchTableException.class);
  }

  @Test
  void aTableLikeAnotherHasItsTypesAndItsKey() {
    h2.execute("CREATE TABLE a (id BIGINT PRIMARY KEY, d DECIMAL(7,2), s VARCHAR(9) NOT NULL)");

    assertThat(catalog.create(null, "b").like(database, catalog.load(null, "a")).commit().key())
        .containsExactly("ID");
    assertThat(columnsOf("B"))
        .containsExactly("ID|BIGINT|64|NO", "D|NUMERIC|7|YES", "S|CHARACTER VARYING|9|NO");
  }

  @Test
  void evolvingWidensAndAddsAndKeepsTheRows() {
    h2.execute("CREATE TABLE t (id SMALLINT NOT NULL); INSERT INTO t VALUES (1)");

    h2.load(LoadSpec.into(null, "t").input(H2Database.PAIR).evolving(), List.of(pair(70_000, "x")));

    assertThat(columnsOf("T").get(0)).isEqualTo("ID|INTEGER|32|NO");
    assertThat(h2.query("SELECT * FROM t ORDER BY id")).containsExactly("1|null", "70000|x");
  }

  @Test
  void aFieldWithNoLengthLeavesItsColumnsLength() {
    h2.execute("CREATE TABLE t (id BIGINT, v VARCHAR(3))");

    assertThat(catalog.alter(null, "t").conformTo(H2Database.PAIR).sql()).isEmpty();
  }

  @Test
  void anExistingTableIsComparedWithTheOneAskedFor() {
    h2.execute("CREATE TABLE t (id SMALLINT, v VARCHAR(3))");
    TableBuilder wanted =
        catalog
            .create(null, "t")
            .column("id", DataType.of(Kind.INTEGER, 64), true)
            .column("v", DataType.of(Kind.TEXT, 9), true)
            .column("extra", DataType.of(Kind.DATE), true);

    assertThat(wanted.missingFrom(catalog.load(null, "t")))
        .containsExactly(
            "has SMALLINT in column 'ID', which does not hold integer(64)",
            "has no column 'EXTRA'");
  }

  @Test
  void oneRefusedChangeStopsTheOthers() {
    h2.execute("CREATE TABLE t (id INT PRIMARY KEY, spare INT)");

    assertThatThrownBy(catalog.alter(null, "t").dropColumn("spare").dropColumn("id")::commit)
        .hasMessageContaining("cannot be dropped");
    assertThat(columnsOf("T")).hasSize(2);
  }
}
