package dev.isochron.database.connect.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.Test;

class RetryabilityTest {
  private static Retryability causedBy(Throwable cause) {
    return Retryability.of(new SQLException("Link failure", "08S01", cause));
  }

  @Test
  void aSocketsFailureMayPass() {
    assertThat(causedBy(new ConnectException())).isEqualTo(Retryability.NO_ANSWER);
    assertThat(causedBy(new SocketTimeoutException())).isEqualTo(Retryability.NO_ANSWER);
    assertThat(causedBy(new SSLHandshakeException("ended").initCause(new EOFException())))
        .isEqualTo(Retryability.NO_ANSWER);
  }

  @Test
  void namesCertificatesAndPasswordsDoNot() {
    assertThat(causedBy(new UnknownHostException())).isEqualTo(Retryability.PERMANENT);
    assertThat(causedBy(new SSLHandshakeException("no common cipher")))
        .isEqualTo(Retryability.PERMANENT);
    assertThat(causedBy(new CertificateException(new EOFException())))
        .isEqualTo(Retryability.PERMANENT);
    assertThat(Retryability.of(new SQLException("Denied", "28000", new EOFException())))
        .isEqualTo(Retryability.PERMANENT);
  }

  @Test
  void aStateAloneProvesNothing() {
    assertThat(Retryability.of(new SQLException("Security check failed", "08001")))
        .isEqualTo(Retryability.PERMANENT);
  }
}
