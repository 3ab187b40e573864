package dev.isochron.generic.google;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.table.Column;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpannerDialectTest {
  private final Dialect dialect = new SpannerDialect();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bool      | 0  | 0 | boolean
          int64     | 0  | 0 | integer(64)
          float32   | 0  | 0 | float
          float64   | 0  | 0 | double
          numeric   | 0  | 0 | decimal(38,9)
          string    | 0  | 0 | text
          string    | 20 | 0 | text(20)
          json      | 0  | 0 | json
          uuid      | 0  | 0 | uuid
          bytes     | 8  | 0 | bytes(8)
          date      | 0  | 0 | date
          timestamp | 0  | 0 | instant(9)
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
          SELECT 'it\\'s;' /* ; */
          """)
  void aSemicolonInQuotesEndsNoStatement(String sql) {
    assertThat(dialect.lexer().statements(sql + "; SELECT 2")).containsExactly(sql, "SELECT 2");
  }
}
