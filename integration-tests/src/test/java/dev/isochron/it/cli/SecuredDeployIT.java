package dev.isochron.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.it.pipelines.InCdap;
import dev.isochron.it.pipelines.SharedCdap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code isochron deploy} through a {@link Gateway}, to a CDAP that has it all already. */
@InCdap
class SecuredDeployIT {
  @TempDir private Path folder;
  private Gateway gateway;

  @BeforeEach
  void start() throws Exception {
    gateway = new Gateway(folder, SharedCdap.get().client());
  }

  @AfterEach
  void stop() {
    gateway.close();
  }

  private Launcher deploy(String host, String token, boolean trusts) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("deploy", "--cdap", "https://" + host + ":" + gateway.port()));
    if (trusts) {
      arguments.add("--ca-cert=" + gateway.certificate());
    }
    return new Launcher(folder, Map.of("CDAP_AUTH_TOKEN", token), arguments);
  }

  @Test
  void nothingIsSentToAServerWithAnUnknownCertificateOrAnotherName() throws Exception {
    assertThat(deploy("127.0.0.1", Gateway.TOKEN, false).exits(1))
        .contains("Could not set up TLS", "--ca-cert");
    assertThat(deploy("localhost", Gateway.TOKEN, true).exits(1))
        .contains("Could not set up TLS", "localhost");
    assertThat(gateway.requests()).isZero();
  }

  @Test
  void theTokenComesFromTheEnvironmentAndIsNeverShown() throws Exception {
    assertThat(deploy("127.0.0.1", "", true).exits(1)).contains("needs a token", "CDAP_AUTH_TOKEN");
    assertThat(deploy("127.0.0.1", "stale", true).exits(1)).contains("refused the token");
    assertThat(deploy("127.0.0.1", Gateway.ECHOED_TOKEN, true).exits(1))
        .contains("502", "Bearer ***")
        .doesNotContain(Gateway.ECHOED_TOKEN);
    assertThat(deploy("127.0.0.1", Gateway.TOKEN, true).exits(0))
        .contains("Isochron is ready")
        .doesNotContain(Gateway.TOKEN);
  }
}
