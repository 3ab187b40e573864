package dev.isochron.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The type cases prove nothing about gaps and overlaps unless this JVM's zones have them. */
class ZonesIT {
  @ParameterizedTest
  @CsvSource({
    "America/Sao_Paulo, 2018-11-04T00:15, 0",
    "America/Sao_Paulo, 2018-02-17T23:20, 2",
    "Pacific/Apia, 2011-12-30T12:00, 0",
    "Asia/Kathmandu, 1986-01-01T00:10, 0"
  })
  void theZoneSkipsOrRepeatsTheTime(String zone, LocalDateTime time, int occurrences) {
    assertThat(Zones.FULL_SET).contains(zone);
    Zones.in(
        zone,
        () ->
            assertThat(ZoneId.systemDefault().getRules().getValidOffsets(time))
                .hasSize(occurrences));
  }
}
