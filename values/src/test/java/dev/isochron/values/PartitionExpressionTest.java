package dev.isochron.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionExpressionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "DAY( created ) | day(created)",
            "region,identity(a b) , bucket(8,id) | region, a b, bucket(8, id)",
            "bucket(id, 1024) | bucket(1024, id)",
        "bucket(2, 3) | bucket(2, 3)", "day | day",
            "hour(\"a,\"\"(b)\"), \"plain\" | hour(\"a,\"\"(b)\"), plain"
      })
  void hasOneSpellingThatItReadsBack(String typed, String spelling) {
    assertThat(PartitionExpression.parseList(typed).map(PartitionExpression::format))
        .contains(spelling);
    assertThat(PartitionExpression.parseList(spelling).map(PartitionExpression::format))
        .contains(spelling);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " ",
        "a,",
        ",a",
        "a,,b",
        "day()",
        "day(a",
        "week(a)",
        "day(a) b",
        "day(a, b)",
        "day(day(a))",
        "bucket(a)",
        "bucket(0, a)",
        "bucket(1025, a)",
        "bucket(99999999999, a)",
        "\"\"",
        "\"a"
      })
  void refusesAllElse(String typed) {
    assertThat(PartitionExpression.parseList(typed)).isEmpty();
  }

  @Test
  void aPeriodStandsAlone() {
    assertThat(PartitionExpression.parsePeriod("minute(a)").map(PartitionExpression::grain))
        .contains(TimeGrain.MINUTE);
    assertThat(List.of("a", "bucket(2, a)", "day(a), day(b)"))
        .allMatch(typed -> PartitionExpression.parsePeriod(typed).isEmpty());
  }
}
