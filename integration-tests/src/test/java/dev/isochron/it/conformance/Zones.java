package dev.isochron.it.conformance;

import dev.isochron.it.servers.Tier;
import java.time.ZoneId;
import java.util.List;
import java.util.TimeZone;

/** The default zones that the JVM is put in. */
public final class Zones {
  /** It has gaps at midnight, and overlaps. */
  static final String HOSTILE = "America/Sao_Paulo";

  static final List<String> FULL_SET = List.of("UTC", HOSTILE, "Pacific/Apia", "Asia/Kathmandu");

  /** Those of this run. */
  public static final List<String> ALL = Tier.isQuick() ? List.of(HOSTILE) : FULL_SET;

  private Zones() {}

  /** Runs the test once in each. */
  static void inEach(Runnable test) {
    ALL.forEach(zone -> in(zone, test));
  }

  public static void in(String zone, Runnable test) {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneId.of(zone)));
    try {
      test.run();
    } finally {
      TimeZone.setDefault(before);
    }
  }
}
