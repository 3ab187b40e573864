package dev.isochron.it.cli;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.it.servers.Programs;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Stands in for a secured CDAP's router: it speaks TLS, wants a token, and passes reads on. */
final class Gateway implements AutoCloseable {
  static final String TOKEN = "right-token";

  /** Gets an error page that quotes the request, as some proxies give. */
  static final String ECHOED_TOKEN = "echoed-token";

  private static final String PASSWORD = "changeit";

  private final HttpsServer server;
  private final CdapClient cdap;
  private final Path certificate;
  private final AtomicInteger requests = new AtomicInteger();

  /** Its certificate is self-signed, and names only 127.0.0.1. */
  Gateway(Path folder, CdapClient cdap) throws Exception {
    this.cdap = cdap;
    Path keys = folder.resolve("keys.p12");
    List<String> keytool =
        new ArrayList<>(
            List.of(
                Programs.ofJdk("keytool"), "-keystore", keys.toString(), "-storepass", PASSWORD));
    keytool.addAll(
        List.of(
            "-genkeypair -alias gateway -keyalg EC -dname CN=gateway -ext san=ip:127.0.0.1"
                .split(" ")));
    Programs.run(keytool, folder.resolve("keytool.log"));
    KeyStore store = KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray());
    // With a byte order mark and another block, as people's files have.
    certificate =
        Files.writeString(
            folder.resolve("gateway.pem"),
            "\ufeff-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder()
                    .encodeToString(store.getCertificate("gateway").getEncoded())
                + "\n-----END CERTIFICATE-----\n"
                + "-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n");
    KeyManagerFactory managers =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(store, PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);
    server = HttpsServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext("/v3/", this::answer);
    server.start();
  }

  private void answer(HttpExchange exchange) throws IOException {
    requests.incrementAndGet();
    String given = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
    CdapClient.Reply reply = new CdapClient.Reply(401, "Who are you?");
    if (given.endsWith(ECHOED_TOKEN)) {
      reply = new CdapClient.Reply(502, "Could not pass on " + given);
    } else if (given.equals("Bearer " + TOKEN)) {
      reply =
          exchange.getRequestMethod().equals("GET")
              ? cdap.get(exchange.getRequestURI().toString().substring("/v3/".length()))
              : new CdapClient.Reply(405, "Reads only.");
    }
    byte[] body = reply.body().getBytes(StandardCharsets.UTF_8);
    exchange.sendResponseHeaders(reply.status(), body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  int port() {
    return server.getAddress().getPort();
  }

  Path certificate() {
    return certificate;
  }

  int requests() {
    return requests.get();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
