package dev.isochron.values;

import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The abbreviations of zones that have one meaning, by RFC 5322. CET, IST and the like have none.
 */
final class ZoneNames {
  /** UTC comes before UT, which begins it. */
  static final Map<String, ZoneOffset> OFFSETS = offsets();

  private ZoneNames() {}

  private static Map<String, ZoneOffset> offsets() {
    Map<String, ZoneOffset> offsets = new LinkedHashMap<>();
    Stream.of("UTC", "UT", "GMT", "Z").forEach(name -> offsets.put(name, ZoneOffset.UTC));
    int hours = -5;
    for (String region : Arrays.asList("E", "C", "M", "P")) {
      offsets.put(region + "ST", ZoneOffset.ofHours(hours));
      offsets.put(region + "DT", ZoneOffset.ofHours(hours + 1));
      hours--;
    }
    return Collections.unmodifiableMap(offsets);
  }
}
