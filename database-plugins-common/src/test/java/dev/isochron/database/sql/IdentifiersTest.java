package dev.isochron.database.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.table.TableName;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdentifiersTest {
  private final Identifiers folding =
      new Identifiers("\"", "\"", name -> name.toLowerCase(Locale.ROOT));

  private List<String> readings(String schema, String table) {
    return folding.readings(schema, table).stream()
        .map(name -> String.join("/", name.parts()))
        .toList();
  }

  @Test
  void theExactNameComesBeforeTheFoldedOne() {
    assertThat(readings(null, "Sales.Orders"))
        .containsExactly("Sales/Orders", "sales/orders", "Sales.Orders");
    assertThat(readings("Sales", "orders")).containsExactly("Sales/orders", "sales/orders");
  }

  @Test
  void quotedPartsAreNeverFoldedOrSplit() {
    assertThat(readings(null, "\"A.\"\"b\" . `C``d`.[E]]f]").get(0)).isEqualTo("A.\"b/C`d/E]f");
    assertThat(readings(null, "Sales.\"Orders\"")).startsWith("Sales/Orders", "sales/Orders");
  }

  @Test
  void aTablesOwnQualifierWins() {
    assertThat(readings("other", "sales.orders"))
        .containsExactly("sales/orders", "other/sales.orders");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.", ".a", "a..b", "\"open", "a.b.c.d"})
  void whatDoesNotParseIsOneName(String typed) {
    assertThat(readings(null, typed)).containsExactly(typed);
  }

  @Test
  void quotingDoublesTheClosingCharacter() {
    assertThat(new Identifiers("[", "]", name -> name).quote(TableName.of("a]", "[b")))
        .isEqualTo("[a]]].[[b]");
  }
}
