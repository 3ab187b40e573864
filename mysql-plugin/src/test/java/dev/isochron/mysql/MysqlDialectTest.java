package dev.isochron.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.connect.driver.Retryability;
import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.table.Column;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MysqlDialectTest {
  private final Dialect dialect = new MysqlDialect();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tinyint            | 0          | 0 | integer(8)
          tinyint unsigned   | 0          | 0 | integer(9)
          smallint           | 0          | 0 | integer(16)
          smallint unsigned  | 0          | 0 | integer(17)
          mediumint          | 0          | 0 | integer(24)
          mediumint unsigned | 0          | 0 | integer(25)
          int                | 0          | 0 | integer(32)
          int unsigned       | 0          | 0 | integer(33)
          bigint             | 0          | 0 | integer(64)
          bigint unsigned    | 0          | 0 | decimal(20)
          decimal            | 10         | 2 | decimal(10,2)
          float              | 0          | 0 | float
          double             | 0          | 0 | double
          bit                | 1          | 0 | boolean
          bit                | 10         | 0 | bytes(2)
          date               | 0          | 0 | date
          datetime           | 0          | 0 | wall clock
          datetime           | 0          | 6 | wall clock(6)
          timestamp          | 0          | 3 | instant(3)
          time               | 0          | 0 | time
          time               | 0          | 6 | time(6)
          year               | 0          | 0 | integer(16)
          char               | 3          | 0 | text(3)
          varchar            | 20         | 0 | text(20)
          tinytext           | 255        | 0 | text
          text               | 65535      | 0 | text
          longtext           | 4294967295 | 0 | text
          enum               | 5          | 0 | text(5)
          set                | 9          | 0 | text(9)
          json               | 0          | 0 | json
          uuid               | 0          | 0 | uuid
          inet6              | 0          | 0 | text
          binary             | 4          | 0 | bytes(4)
          varbinary          | 8          | 0 | bytes(8)
          blob               | 65535      | 0 | bytes
          geometry           | 0          | 0 | bytes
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
          mysql://h       | 08004 | 1040  | Too many connections                            | SERVER_BUSY
          mariadb://h     | 42000 | 1226  | has exceeded the max_user_connections resource  | SERVER_BUSY
          mysql://h       | 08001 | 0     | Public Key Retrieval is not allowed             | PERMANENT
          """)
  void failuresThatNoTestServerGivesAreToldApart(
      String url, String state, int code, String message, Retryability expected) {
    SessionRules rules = Dialect.forUrl("jdbc:" + url).session();

    assertThat(rules.retryability(new SQLException(message, state, code))).isEqualTo(expected);
  }
}
