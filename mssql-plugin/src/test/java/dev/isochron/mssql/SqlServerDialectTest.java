package dev.isochron.mssql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.connect.driver.Retryability;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.table.Column;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlServerDialectTest {
  private final Dialect dialect = new SqlServerDialect();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bit              | 0  | 0 | boolean
          tinyint          | 0  | 0 | integer(9)
          smallint         | 0  | 0 | integer(16)
          int              | 0  | 0 | integer(32)
          bigint           | 0  | 0 | integer(64)
          decimal          | 10 | 2 | decimal(10,2)
          money            | 0  | 0 | decimal(19,4)
          smallmoney       | 0  | 0 | decimal(10,4)
          real             | 0  | 0 | float
          float            | 0  | 0 | double
          date             | 0  | 0 | date
          time             | 0  | 7 | time(7)
          datetime2        | 0  | 3 | wall clock(3)
          datetime         | 0  | 0 | wall clock(3)
          smalldatetime    | 0  | 0 | wall clock
          datetimeoffset   | 0  | 7 | offset instant(7)
          char             | 3  | 0 | text(3)
          varchar          | 20 | 0 | text(20)
          varchar          | 0  | 0 | text
          text             | 16 | 0 | text
          nchar            | 3  | 0 | text(3)
          nvarchar         | 20 | 0 | text(20)
          ntext            | 16 | 0 | text
          uniqueidentifier | 0  | 0 | uuid
          xml              | 0  | 0 | text
          json             | 0  | 0 | json
          sql_variant      | 0  | 0 | text
          binary           | 4  | 0 | bytes(4)
          varbinary        | 8  | 0 | bytes(8)
          image            | 16 | 0 | bytes
          timestamp        | 0  | 0 | bytes
          geography        | 0  | 0 | bytes
          hierarchyid      | 0  | 0 | bytes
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
          SELECT [a]];b]
          SELECT N'a\\', 1 /* /* ; */ ; */
          """)
  void aSemicolonInQuotesEndsNoStatement(String sql) {
    assertThat(dialect.lexer().statements(sql + "; SELECT 2")).containsExactly(sql, "SELECT 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          declare @d int = 1; SELECT @d;
          /* a */ SET NOCOUNT ON; EXEC report
          """)
  void aBlockRunsToTheEnd(String block) {
    assertThat(dialect.lexer().statements("SELECT 1; " + block)).containsExactly("SELECT 1", block);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          S0001 | 40613 | Database is not currently available             | SERVER_BUSY
          08S01 | 0     | Error: "h: Name or service not known. Verify    | PERMANENT
          """)
  void failuresThatNoTestServerGivesAreToldApart(
      String state, int code, String message, Retryability expected) {
    assertThat(dialect.session().retryability(new SQLException(message, state, code)))
        .isEqualTo(expected);
  }
}
