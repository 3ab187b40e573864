package dev.isochron.schema.registry;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;

/**
 * A stand-in on loopback that gives scripted replies, for failures that no real registry has on
 * cue.
 */
final class MockRegistry implements AutoCloseable {
  /** In place of a status: no reply at all. */
  static final int SILENCE = -1;

  private static final InetSocketAddress LOOPBACK = new InetSocketAddress("127.0.0.1", 0);

  final List<String> paths = new CopyOnWriteArrayList<>();
  final List<Headers> headers = new CopyOnWriteArrayList<>();

  private final HttpServer server;
  private final List<Map.Entry<Integer, String>> replies = new CopyOnWriteArrayList<>();

  MockRegistry() throws IOException {
    this(HttpServer.create(LOOPBACK, 0));
  }

  private MockRegistry(HttpServer server) {
    this.server = server;
    server.createContext("/", this::reply);
    server.start();
  }

  /** It asks for the client's certificate too. */
  static MockRegistry withTls(SSLContext context) throws IOException {
    HttpsServer server = HttpsServer.create(LOOPBACK, 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(context) {
          @Override
          public void configure(HttpsParameters parameters) {
            SSLParameters tls = context.getDefaultSSLParameters();
            tls.setNeedClientAuth(true);
            parameters.setSSLParameters(tls);
          }
        });
    return new MockRegistry(server);
  }

  /** The last reply is repeated. */
  MockRegistry then(int status, String body) {
    replies.add(Map.entry(status, body));
    return this;
  }

  String url() {
    return (server instanceof HttpsServer ? "https" : "http")
        + "://127.0.0.1:"
        + server.getAddress().getPort();
  }

  private void reply(HttpExchange exchange) throws IOException {
    Map.Entry<Integer, String> reply = replies.get(Math.min(paths.size(), replies.size() - 1));
    paths.add(exchange.getRequestURI().toString());
    headers.add(exchange.getRequestHeaders());
    if (reply.getKey() != SILENCE) {
      exchange.getResponseHeaders().add("Location", url() + "/elsewhere");
      exchange.sendResponseHeaders(reply.getKey(), 0);
      exchange.getResponseBody().write(reply.getValue().getBytes(StandardCharsets.UTF_8));
      exchange.close();
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
