package dev.isochron.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  private final ConversionContext strict = new ConversionContext(ValueRules.DEFAULT);

  @ParameterizedTest
  @CsvSource({
    "PT49H, P2DT1H",
    "P1DT-1H, PT23H",
    "PT-24H-0.5S, P-1DT-0.5S",
    "P-1DT0.5S, PT-23H-59M-59.5S"
  })
  void daysAndTimeGetOneSign(String given, String kept) throws UnfitValueException {
    assertThat(Limits.dayToSecond().apply(IntervalText.parse(given), strict)).hasToString(kept);
  }

  @Test
  void tooManyDaysAreInvalid() {
    assertThatThrownBy(
            () -> Limits.dayToSecond().apply(IntervalText.parse("PT999999999999H"), strict))
        .hasMessageContaining("overflows");
  }

  @Test
  void aLookAlikeIsNotTheCharacter() {
    assertThatThrownBy(() -> Limits.encodable(Charset.forName("Shift_JIS"), 0).apply("¥", strict))
        .hasMessageContaining("lacks");
  }

  @Test
  void theOffsetDecidesTheInstantBesideARegion() throws UnfitValueException {
    Conversion<String, Instant> parse = Conversions.required(Kind.TEXT, Kind.INSTANT);

    assertThat(parse.apply("2018-02-17T23:20-02:00[America/Sao_Paulo]", strict))
        .isEqualTo("2018-02-18T01:20:00Z");
    assertThat(parse.apply("2018-02-17T23:20-03:00[America/Sao_Paulo]", strict))
        .isEqualTo("2018-02-18T02:20:00Z");
  }
}
