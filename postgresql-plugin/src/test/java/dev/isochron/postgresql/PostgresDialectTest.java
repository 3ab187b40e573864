package dev.isochron.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.connect.driver.Retryability;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.table.Column;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresDialectTest {
  private final Dialect dialect = new PostgresDialect();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bool        | 0     | 0  | boolean
          bit         | 1     | 0  | boolean
          bit         | 8     | 0  | text
          int2        | 0     | 0  | integer(16)
          int4        | 0     | 0  | integer(32)
          int8        | 0     | 0  | integer(64)
          oid         | 0     | 0  | integer(33)
          float4      | 0     | 0  | float
          float8      | 0     | 0  | double
          numeric     | 0     | 0  | decimal
          numeric     | 10    | 2  | decimal(10,2)
          numeric     | 3     | -2 | decimal(5)
          numeric     | 2     | 5  | decimal(5,5)
          text        | 0     | 0  | text
          varchar     | 20    | 0  | text(20)
          varchar     | 70000 | 0  | text
          bpchar      | 3     | 0  | text(3)
          name        | 0     | 0  | text
          char        | 0     | 0  | text
          bytea       | 0     | 0  | bytes
          date        | 0     | 0  | date
          timestamp   | 0     | 0  | wall clock
          timestamp   | 0     | 6  | wall clock(6)
          timestamptz | 0     | 3  | instant(3)
          time        | 0     | 6  | time(6)
          timetz      | 0     | 2  | offset time(2)
          interval    | 0     | 6  | interval
          uuid        | 0     | 0  | uuid
          citext      | 0     | 0  | text
          json        | 0     | 0  | text
          jsonb       | 0     | 0  | json
          money       | 0     | 0  | text
          tstzrange   | 0     | 0  | text
          _int4       | 0     | 0  | text
          _varchar    | 5     | 0  | text
          """)
  void eachColumnTypeDeclaresWhatItHolds(String type, long length, int scale, String expected) {
    Column column = Column.named("c", type).length(length).scale(scale).build();

    assertThat(dialect.types().portableType(column).orElseThrow()).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          57P03 | 0     | the database system is starting up              | SERVER_BUSY
          08P01 | 0     | no more connections allowed (max_client_conn)   | SERVER_BUSY
          08P01 | 0     | SASL authentication failed                      | PERMANENT
          08006 | 0     | The hostname h could not be verified            | PERMANENT
          """)
  void failuresThatNoTestServerGivesAreToldApart(
      String state, int code, String message, Retryability expected) {
    assertThat(dialect.session().retryability(new SQLException(message, state, code)))
        .isEqualTo(expected);
  }
}
