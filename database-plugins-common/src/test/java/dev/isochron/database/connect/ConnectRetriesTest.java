package dev.isochron.database.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.connect.login.Timing;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class ConnectRetriesTest {
  private static final Duration MILLISECOND = Duration.ofMillis(1);
  private static final Duration HOUR = Duration.ofHours(1);

  private int tries;

  private static ConnectAttemptException failure(String problem, boolean isTransient) {
    return new ConnectAttemptException(
        Fault.of(problem, "Mend it.", "host"), isTransient, new Exception(problem));
  }

  @Test
  void aPermanentFailureEndsTheTriesAndCountsThem() {
    ConnectRetries.Attempt<String> attempt =
        () -> {
          throw ++tries < 3 ? failure("Refused.", true) : failure("Wrong password.", false);
        };

    FaultException failure =
        catchThrowableOfType(
            FaultException.class, () -> ConnectRetries.run(HOUR, MILLISECOND, attempt));

    assertThat(failure).hasMessageStartingWith("Wrong password. Gave up after 3 tries in ");
    assertThat(failure.faults().get(0).properties()).containsExactly("host");
  }

  @Test
  void noPauseOutlastsTheRetryTimeout() {
    ConnectRetries.Attempt<String> attempt =
        () -> {
          if (++tries == 1) {
            throw failure("Refused.", true);
          }
          return "connected";
        };

    assertThat(ConnectRetries.run(Duration.ofSeconds(1), HOUR, attempt)).isEqualTo("connected");
  }

  @Test
  void anInterruptEndsThePauseAndStaysSet() {
    ConnectRetries.Attempt<String> attempt =
        () -> {
          Thread.currentThread().interrupt();
          throw failure("Refused.", true);
        };

    assertThatThrownBy(() -> ConnectRetries.run(HOUR, HOUR, attempt))
        .hasMessageContaining("interrupted after 1 try");
    assertThat(Thread.interrupted()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "1, 250, 500",
    "2, 500, 1000",
    "5, 4000, 8000",
    "6, 5000, 10000",
    "9999, 5000, 10000"
  })
  void pausesDoubleUpToALimitAndVary(int failedTries, long shortest, long longest) {
    Set<Long> millis = new HashSet<>();
    for (int i = 0; i < 100; i++) {
      millis.add(
          ConnectRetries.pauseNanos(
                  ConnectionSpec.to("").through("").timing(Timing.FIRST_PAUSE), failedTries)
              / 1_000_000);
    }

    assertThat(millis)
        .hasSizeGreaterThan(1)
        .allSatisfy(pause -> assertThat(pause).isBetween(shortest, longest));
  }
}
