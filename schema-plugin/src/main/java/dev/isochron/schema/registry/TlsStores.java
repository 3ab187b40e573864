package dev.isochron.schema.registry;

import dev.isochron.fault.MessageText;
import dev.isochron.schema.definition.KeyPath;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Paths;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javax.annotation.Nullable;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/** The trust store and the client's key store, from local files that the properties name. */
final class TlsStores {
  private final KeyPath location;
  private final Store trustStore;
  private final Store keyStore;
  @Nullable private final String keyPassword;

  TlsStores(Function<String, Optional<String>> properties, KeyPath location) {
    this.location = location;
    trustStore = new Store(properties, "ssl.truststore");
    keyStore = new Store(properties, "ssl.keystore");
    keyPassword = properties.apply("ssl.key.password").orElse(keyStore.password);
  }

  /** Empty if no store is named, so that the JVM's defaults apply. */
  Optional<SSLSocketFactory> sockets() {
    if (trustStore.location == null && keyStore.location == null) {
      return Optional.empty();
    }
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(
          keyStore.location == null ? null : keyManagers(),
          trustStore.location == null ? null : trustManagers(),
          null);
      return Optional.of(context.getSocketFactory());
    } catch (IOException | GeneralSecurityException | InvalidPathException e) {
      throw location.fault(
          "Could not open the trust store or the key store: " + MessageText.message(e.toString()),
          "Check its location, type and password.");
    }
  }

  private KeyManager[] keyManagers() throws IOException, GeneralSecurityException {
    KeyManagerFactory factory =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    factory.init(keyStore.load(), Objects.toString(keyPassword, "").toCharArray());
    return factory.getKeyManagers();
  }

  private TrustManager[] trustManagers() throws IOException, GeneralSecurityException {
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(trustStore.load());
    return factory.getTrustManagers();
  }

  private static final class Store {
    @Nullable final String location;
    @Nullable final String password;
    final String type;

    Store(Function<String, Optional<String>> properties, String prefix) {
      location = properties.apply(prefix + ".location").orElse(null);
      password = properties.apply(prefix + ".password").orElse(null);
      type = properties.apply(prefix + ".type").orElse("JKS");
    }

    KeyStore load() throws IOException, GeneralSecurityException {
      boolean isPem = type.equalsIgnoreCase("PEM");
      KeyStore store = KeyStore.getInstance(isPem ? "JKS" : type);
      try (InputStream in = Files.newInputStream(Paths.get(Objects.requireNonNull(location)))) {
        if (!isPem) {
          store.load(in, password == null ? null : password.toCharArray());
          return store;
        }
        store.load(null, null);
        for (Certificate certificate :
            CertificateFactory.getInstance("X.509").generateCertificates(in)) {
          store.setCertificateEntry("certificate-" + store.size(), certificate);
        }
        return store;
      }
    }
  }
}
