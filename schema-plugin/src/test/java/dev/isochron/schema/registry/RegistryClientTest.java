package dev.isochron.schema.registry;

import static dev.isochron.schema.LocalDefinitions.faultOf;
import static dev.isochron.schema.LocalDefinitions.fieldsOf;
import static dev.isochron.schema.LocalDefinitions.load;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Failures, on a stand-in. The integration tests read from a real registry. */
class RegistryClientTest {
  private static final String SCHEMA =
      "{\"schema\":\"{\\\"type\\\":\\\"record\\\",\\\"name\\\":\\\"R\\\",\\\"fields\\\":[{\\\"name\\\":\\\"v\\\",\\\"type\\\":\\\"long\\\"}]}\"}";

  @AutoClose private final MockRegistry first = new MockRegistry();
  @AutoClose private final MockRegistry second = new MockRegistry();

  RegistryClientTest() throws IOException {}

  private static String keys(String... urls) {
    return "kind: registry, retryIntervalMs: 1, schemaSubject: \"a b/c\", baseUrls: [\""
        + String.join("\", \"", urls)
        + "\"]";
  }

  @Test
  void failsOverAndRetriesWhatMayPass() {
    first.then(503, "").then(200, "<html>").then(429, "{}");
    second.then(500, "{}").then(408, "{}").then(200, SCHEMA);

    assertThat(fieldsOf(load(keys(first.url() + "/api/", second.url())).schema()))
        .containsExactly("v long");
    assertThat(first.paths).hasSize(3).containsOnly("/api/subjects/a%20b%2Fc/versions/latest");
    assertThat(second.paths).hasSize(3);
  }

  @Test
  void givesUpAfterThreeRetriesAndNamesEachServer() {
    first.then(500, "{\"message\":\"Store down\"}");
    second.then(502, "Bad gateway");

    Fault fault = faultOf(keys(first.url(), second.url()));

    assertThat(fault.problem())
        .contains(
            "key 'baseUrls'",
            "in 4 tries",
            first.url() + " answered 500: Store down.",
            second.url() + " answered 502");
    assertThat(fault.category()).isEqualTo(Category.NETWORK);
    assertThat(first.paths).hasSize(4);
  }

  @Test
  void aSilentServerIsLeftForTheNext() {
    first.then(MockRegistry.SILENCE, "");
    second.then(200, SCHEMA);

    assertThat(
            fieldsOf(load(keys(first.url(), second.url()) + ", connectionTimeoutMs: 500").schema()))
        .containsExactly("v long");
    assertThat(first.paths).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "404, schemaSubject, SETTINGS",
    "422, schemaSubject, SETTINGS",
    "401, baseUrls, ACCESS",
    "403, baseUrls, ACCESS",
    "302, baseUrls, SETTINGS"
  })
  void aRefusalIsFinal(int status, String key, Category category) {
    first.then(status, "{\"message\":\"No\"}");
    second.then(200, SCHEMA);

    Fault fault = faultOf(keys(first.url(), second.url()));

    assertThat(fault.problem()).contains("key '" + key + "'", "answered " + status);
    assertThat(fault.category()).isEqualTo(category);
    assertThat(first.paths).hasSize(1);
    assertThat(second.paths).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ann:hunter2@ | properties: []                                                    | Basic YW5uOmh1bnRlcjI=
          ''           | properties: ["basic.auth.user.info=ann:hunter2"]                  | Basic YW5uOmh1bnRlcjI=
          ''           | properties: ["schema.registry.bearer.auth.token=hunter2", "x=1"]  | Bearer hunter2
          ''           | headers: ["Authorization=Token hunter2"]                          | Token hunter2
          """)
  void credentialsAreSentAndNeverShown(String account, String more, String header) {
    first.then(401, "{\"message\":\"Not hunter2, nor " + header + "\"}");

    Fault fault = faultOf(keys(first.url().replace("//", "//" + account)) + ", " + more);

    assertThat(first.headers.get(0).get("Authorization")).containsExactly(header);
    assertThat(fault.toString()).contains("Not ***").doesNotContain("hunter2", "YW5u");
  }

  @Test
  void aHeaderCannotHoldALineBreak() {
    assertThat(faultOf(keys(first.url()) + ", headers: [\"Key=hunter2\\nHost: x\"]").toString())
        .contains("key 'headers'")
        .doesNotContain("hunter2");
  }

  @Test
  void aReferenceIsSoughtInItsParentsContextAndAmongDeletedVersions() {
    String references =
        "[{'subject':'money','version':2},{'subject':':.shared:tax','version':1},{'subject':'now','version':-1}]";
    first.then(
        200,
        SCHEMA.replace(
            "{\"schema\"", "{\"references\":" + references.replace('\'', '"') + ",\"schema\""));
    first.then(200, "{\"schema\":\"\\\"int\\\"\"}");

    load(keys(first.url()).replace("a b/c", ":.prod:orders"));

    assertThat(first.paths)
        .containsExactly(
            "/subjects/%3A.prod%3Aorders/versions/latest",
            "/subjects/%3A.prod%3Amoney/versions/2?deleted=true",
            "/subjects/%3A.shared%3Atax/versions/1?deleted=true",
            "/subjects/%3A.prod%3Anow/versions/latest");
  }

  @Test
  void referencesInACircleEnd() {
    first.then(
        200,
        "{\"schema\":\"{}\",\"references\":[{\"name\":\"R\",\"subject\":\"r\",\"version\":1}]}");

    assertThat(faultOf(keys(first.url())).problem())
        .contains("version 1 of the subject 'r' have no end");
  }

  @Test
  void tlsUsesTheGivenStores(@TempDir Path folder) throws Exception {
    Path store = folder.resolve("own.p12");
    List<String> keytool =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                store.toString()));
    keytool.addAll(
        List.of(
            "-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass hunter2"
                .split(" ")));
    assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(store.toFile(), "hunter2".toCharArray());
    Path pem =
        Files.writeString(
            folder.resolve("ca.pem"),
            "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder().encodeToString(keys.getCertificate("mykey").getEncoded())
                + "\n-----END CERTIFICATE-----\n");
    String trust = "\"ssl.truststore.type=PEM\", \"ssl.truststore.location=" + pem + "\"";
    String own = "\"ssl.keystore.location=" + store + "\", \"ssl.keystore.password=hunter2\"";

    try (MockRegistry secured = MockRegistry.withTls(contextOf(keys)).then(200, SCHEMA)) {
      String base = keys(secured.url()) + ", retryAttempts: 0, properties: ";

      assertThat(faultOf(base + "[]").problem()).contains("in 1 try", "SSLHandshakeException");
      assertThat(faultOf(base + "[" + trust + "]").category()).isEqualTo(Category.NETWORK);
      assertThat(secured.paths).isEmpty();
      assertThat(fieldsOf(load(base + "[" + trust + ", " + own + "]").schema()))
          .containsExactly("v long");
    }
  }

  private static SSLContext contextOf(KeyStore keys) throws GeneralSecurityException {
    KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
    own.init(keys, "hunter2".toCharArray());
    TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
    trusted.init(keys);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
    return context;
  }
}
