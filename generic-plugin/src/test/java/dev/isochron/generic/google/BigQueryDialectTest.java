package dev.isochron.generic.google;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.table.Column;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BigQueryDialectTest {
  private final Dialect dialect = new BigQueryDialect();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bool       | 0  | 0 | boolean
          int64      | 0  | 0 | integer(64)
          float64    | 0  | 0 | double
          numeric    | 0  | 0 | decimal(38,9)
          numeric    | 10 | 2 | decimal(10,2)
          bignumeric | 0  | 0 | decimal(77,38)
          string     | 0  | 0 | text
          string     | 20 | 0 | text(20)
          json       | 0  | 0 | json
          bytes      | 8  | 0 | bytes(8)
          geography  | 0  | 0 | bytes
          date       | 0  | 0 | date
          time       | 0  | 0 | time(6)
          datetime   | 0  | 0 | wall clock(6)
          timestamp  | 0  | 0 | instant(6)
          """)
  void eachColumnTypeDeclaresWhatItHolds(String type, long length, int scale, String expected) {
    Column column = Column.named("c", type).length(length).scale(scale).build();

    assertThat(dialect.types().portableType(column).orElseThrow()).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT '''it's;''', "a\\";", `b\\`;`
          """)
  void aSemicolonInQuotesEndsNoStatement(String sql) {
    assertThat(dialect.lexer().statements(sql + "; SELECT 2")).containsExactly(sql, "SELECT 2");
  }

  @Test
  void googleSqlEscapesANameWithBackslashes() throws SQLException {
    assertThat(dialect.identifiers(null).quote("a`\\")).isEqualTo("`a\\`\\\\`");
  }
}
