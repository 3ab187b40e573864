package dev.isochron.it.types;

import java.time.ZoneId;
import java.util.List;
import java.util.TimeZone;

/** The default zones that the JVM is put in. */
final class Zones {
  static final List<String> ALL =
      List.of("UTC", "America/Sao_Paulo", "Pacific/Apia", "Asia/Kathmandu");

  private Zones() {}

  static void in(String zone, Runnable test) {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneId.of(zone)));
    try {
      test.run();
    } finally {
      TimeZone.setDefault(before);
    }
  }
}
