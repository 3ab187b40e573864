package dev.isochron.cli.cdap;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** The bearer token for a CDAP server, and the certificates to trust for TLS. */
public record Credentials(Optional<String> token, Optional<SSLContext> trust) {
  public static final String TOKEN_VARIABLE = "CDAP_AUTH_TOKEN";

  private static final Pattern PEM_BLOCK =
      Pattern.compile("-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----");

  /** For the embedded CDAP, which writes its token to a file. */
  static Credentials fromFile(Path token) throws IOException {
    return new Credentials(Optional.of(Files.readString(token)), Optional.empty());
  }

  /** With no file of certificates, the JDK's authorities are trusted. */
  public static Credentials fromEnvironment(@Nullable Path certificates) throws IOException {
    String token =
        System.getenv().getOrDefault(TOKEN_VARIABLE, "").strip().replaceFirst("^(?i)Bearer +", "");
    if (!token.matches("\\p{Graph}*")) {
      throw new CliException(
          TOKEN_VARIABLE + " holds a character that no token has, such as a space.");
    }
    return new Credentials(
        Optional.of(token).filter(text -> !text.isEmpty()),
        certificates == null ? Optional.empty() : Optional.of(trusting(certificates)));
  }

  private static SSLContext trusting(Path file) throws IOException {
    if (Files.isDirectory(file) || !Files.isReadable(file)) {
      throw new CliException("There is no readable file " + file + ".");
    }
    String problem = file + " holds no certificate in PEM or DER.";
    try (InputStream in = certificatesIn(file)) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry("authority" + store.size(), certificate);
      }
      if (store.size() == 0) {
        throw new CliException(problem);
      }
      TrustManagerFactory managers =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      managers.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, managers.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new CliException(problem, e);
    }
  }

  /** The JDK's parser stumbles over a byte order mark, or a key beside the certificates. */
  private static InputStream certificatesIn(Path file) throws IOException {
    String content = Files.readString(file, StandardCharsets.ISO_8859_1);
    Stream<String> found = PEM_BLOCK.matcher(content).results().map(block -> block.group() + "\n");
    String blocks = found.collect(Collectors.joining());
    return new ByteArrayInputStream(
        (blocks.isEmpty() ? content : blocks).getBytes(StandardCharsets.ISO_8859_1));
  }

  /** Never shows the token. */
  @Override
  public String toString() {
    return "Credentials";
  }

  /** A gateway's error page may quote the request. */
  String redact(String text) {
    return token.map(secret -> text.replace(secret, "***")).orElse(text);
  }
}
