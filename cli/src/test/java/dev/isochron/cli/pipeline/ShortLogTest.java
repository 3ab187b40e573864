package dev.isochron.cli.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ShortLogTest {
  @Test
  void aFailureKeepsItsFramesOnceAndEveryEntryItsMessage() {
    String frames = "\tat a.B.c(B.java:1)\n";
    String trace =
        "org.Wrapper.SparkException: Task failed\n"
            + frames.repeat(200)
            + "Caused by: java.io.IOException: Row 7\n"
            + frames.repeat(40)
            + "\t... 9 more\n";
    String start = "2026-01-02 03:04:05,006 - INFO  [t:l@1] - Started\nwith two lines\n";
    String error = "2026-01-02 03:04:06,006 - ERROR [t:l@2] - Aborting\n";
    String cause = "Caused by: java.io.IOException: Row 7\n";

    assertThat(ShortLog.of(start + error + trace + error + trace))
        .isEqualTo(start + error + cause + frames.repeat(15) + error + cause);
  }
}
