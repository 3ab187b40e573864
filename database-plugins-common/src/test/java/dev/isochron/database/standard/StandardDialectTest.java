package dev.isochron.database.standard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.H2Database;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Column;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandardDialectTest {
  @AutoClose private final H2Database h2 = new H2Database();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BOOLEAN                     | boolean
          TINYINT                     | integer(9)
          SMALLINT                    | integer(16)
          INTEGER                     | integer(32)
          BIGINT                      | integer(64)
          NUMERIC(10,2)               | decimal(10,2)
          NUMERIC                     | decimal
          DECFLOAT(20)                | decimal
          REAL                        | float
          DOUBLE PRECISION            | double
          VARCHAR(20)                 | text(20)
          CLOB(100)                   | text
          VARBINARY(8)                | bytes(8)
          DATE                        | date
          TIME(9)                     | time(9)
          TIME(3) WITH TIME ZONE      | offset time(3)
          TIMESTAMP                   | wall clock(6)
          TIMESTAMP(9) WITH TIME ZONE | offset instant(9)
          UUID                        | uuid
          JSON                        | json
          ENUM('a')                   | text
          GEOMETRY                    | bytes
          """)
  void eachColumnTypeDeclaresWhatItHolds(String type, String expected) {
    h2.execute("CREATE TABLE t (c " + type + ")");
    try (Database database = h2.open()) {
      Column column = database.table(null, "t").columns().get(0);

      assertThat(database.dialect().types().portableType(column).orElseThrow())
          .hasToString(expected);
    }
  }
}
