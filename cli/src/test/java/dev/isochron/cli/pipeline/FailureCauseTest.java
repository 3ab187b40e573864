package dev.isochron.cli.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FailureCauseTest {
  @Test
  void aFullDiskComesBeforeTheStageThatMetIt() {
    String log =
        """
        2026-01-01 10:00:00,000 - ERROR [task] - Stage 'out' encountered : Task failed
        Caused by: java.io.IOException: No space left on device
        """;

    assertThat(FailureCause.inLog(log))
        .contains("A disk that the run writes to is full. Stage 'out': Task failed");
  }
}
