package dev.isochron.database.write;

import static dev.isochron.database.H2Database.pair;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.H2Database;
import dev.isochron.database.row.Row;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.Operation;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KeyedWriteTest {
  @AutoClose private final H2Database h2 = new H2Database();

  @BeforeEach
  void createTable() {
    h2.execute(
        "CREATE TABLE t (id INT PRIMARY KEY, v VARCHAR(3)); INSERT INTO t VALUES (1, 'a'), (2, 'b')");
  }

  private List<String> after(LoadSpec.Mode mode, Operation operation, Row... rows) {
    h2.load(LoadSpec.into(null, "t").mode(mode).operation(operation), List.of(rows));
    return h2.query("SELECT * FROM t ORDER BY id");
  }

  @ParameterizedTest
  @EnumSource
  void anUpdateChangesOnlyTheRowWithItsKey(LoadSpec.Mode mode) {
    assertThat(after(mode, Operation.UPDATE, pair(2, "x"))).containsExactly("1|a", "2|x");
  }

  @ParameterizedTest
  @EnumSource
  void anUpsertUpdatesOneRowAndInsertsAnother(LoadSpec.Mode mode) {
    assertThat(after(mode, Operation.UPSERT, pair(2, null), pair(3, "y")))
        .containsExactly("1|a", "2|null", "3|y");
  }

  @ParameterizedTest
  @EnumSource
  void aDeleteGoesByTheKeyAlone(LoadSpec.Mode mode) {
    assertThat(after(mode, Operation.DELETE, pair(1, "z"))).containsExactly("2|b");
  }

  @ParameterizedTest
  @EnumSource
  void aChosenKeyTakesThePlaceOfThePrimaryKey(LoadSpec.Mode mode) {
    h2.load(
        LoadSpec.into(null, "t").mode(mode).operation(Operation.DELETE).key(List.of("v")),
        List.of(pair(1, "b")));

    assertThat(h2.query("SELECT * FROM t")).containsExactly("1|a");
  }
}
