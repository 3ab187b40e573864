package dev.isochron.generic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.dialect.Dialect;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** This artifact holds every dialect. */
class DialectChoiceTest {
  @ParameterizedTest
  @CsvSource({
    "jdbc:mysql://h/d, MysqlDialect",
    "jdbc:mariadb://h/d, MariadbDialect",
    "jdbc:postgresql://h/d, PostgresDialect",
    "jdbc:sqlserver://h;databaseName=d, SqlServerDialect",
    "jdbc:oracle:thin:@h:1521:d, OracleDialect",
    "jdbc:redshift:iam://h/d, RedshiftDialect",
    "jdbc:bigquery://h;ProjectId=p, BigQueryDialect",
    "jdbc:cloudspanner:/projects/p, SpannerDialect",
    "jdbc:other:oracle:, StandardDialect"
  })
  void theUrlChoosesTheDialect(String url, String dialect) {
    assertThat(Dialect.forUrl(url).getClass().getSimpleName()).isEqualTo(dialect);
  }
}
