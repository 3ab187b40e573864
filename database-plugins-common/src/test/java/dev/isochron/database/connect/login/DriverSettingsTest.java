package dev.isochron.database.connect.login;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.connect.driver.LoginTimeout;
import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.connect.driver.UrlSyntax;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DriverSettingsTest {
  private static DriverSettings settings(String url, LoginTimeout timeout, UrlSyntax syntax) {
    return new DriverSettings(
        ConnectionSpec.to(url).through("unused"),
        new SessionRules() {
          @Override
          public Optional<UrlSyntax> urlSyntax() {
            return Optional.ofNullable(syntax);
          }

          @Override
          public Map<String, String> defaultProperties() {
            return Map.of("keepAlive", "true");
          }

          @Override
          public Optional<LoginTimeout> loginTimeout() {
            return Optional.of(timeout);
          }
        });
  }

  @ParameterizedTest
  @CsvSource({
    "'', 20, true, PT1M",
    "connectTimeout=2.5, 3, true, PT1M",
    "connectTimeout=100, 100, true, PT5M",
    "connectTimeout=0, 0, true, PT2562047H47M16.854775807S",
    "SOCKETTIMEOUT=7, 7, false, PT1M"
  })
  void aSocketTimeoutForTheLoginFollowsTheUsersSettings(
      String parameters, String value, boolean isTemporary, Duration deadline) {
    DriverSettings settings =
        settings(
            "jdbc:x://h/d?" + parameters,
            LoginTimeout.bySocketTimeout("socketTimeout", TimeUnit.SECONDS, "connectTimeout"),
            UrlSyntax.ENCODED);

    assertThat(settings.properties().values()).contains(value);
    assertThat(settings.hasTemporarySocketTimeout()).isEqualTo(isTemporary);
    assertThat(settings.loginDeadline()).isEqualTo(deadline);
  }

  @Test
  void defaultsGiveWayToAUrlThatOnlyTheDriverCanParse() {
    LoginTimeout timeout = LoginTimeout.byProperty("loginTimeout", TimeUnit.MILLISECONDS);

    assertThat(settings("jdbc:x:(HOST=h)", timeout, null).properties())
        .isEqualTo(Map.of("keepAlive", "true", "loginTimeout", "20000"));
    assertThat(settings("jdbc:x:(CONNECT_TIMEOUT=90)(KEEPALIVE=no)", timeout, null).properties())
        .isEmpty();
  }
}
