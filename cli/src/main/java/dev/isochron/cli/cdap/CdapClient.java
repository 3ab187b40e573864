package dev.isochron.cli.cdap;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isochron.fault.MessageText;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.SSLException;

/** CDAP's REST API. Paths start after {@code /v3/}. */
public final class CdapClient {
  /** In a path, stands for the client's namespace. */
  public static final String NAMESPACE_ID = "{namespace}";

  public static final String NAMESPACE = "namespaces/" + NAMESPACE_ID + "/";

  public static final ObjectMapper JSON = new ObjectMapper();

  private static final Duration ANSWER_LIMIT = Duration.ofMinutes(10);

  private final URI base;
  private final String namespace;
  private final Credentials credentials;
  private final HttpClient http;

  public CdapClient(URI base, String namespace, Credentials credentials) {
    this.base = base;
    this.namespace = namespace;
    this.credentials = credentials;
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10));
    credentials.trust().ifPresent(builder::sslContext);
    this.http = builder.build();
  }

  public URI base() {
    return base;
  }

  public String namespace() {
    return namespace;
  }

  /** The same CDAP and credentials. */
  public CdapClient inNamespace(String name) {
    return new CdapClient(base, name, credentials);
  }

  /** The path, with the namespace filled in. */
  String resolve(String path) {
    return path.replace(NAMESPACE_ID, escape(namespace));
  }

  /** What CDAP answered, whatever the status. */
  public record Reply(int status, String body) {
    public boolean isOk() {
      return status / 100 == 2;
    }

    /** Completes "Could not ..." if the call failed. */
    public Reply orFail(String doing) {
      if (!isOk()) {
        throw new CliException(
            "Could not " + doing + ": CDAP answered " + status + ", " + MessageText.message(body));
      }
      return this;
    }

    public JsonNode json() {
      try {
        return JSON.readTree(body);
      } catch (JsonProcessingException e) {
        throw new CliException("The server's answer is not JSON. Is it CDAP's API?", e);
      }
    }
  }

  /** Escapes one part of a path. */
  public static String escape(String part) {
    return URLEncoder.encode(part, StandardCharsets.UTF_8).replace("+", "%20");
  }

  public Reply get(String path) {
    return send(request(path).GET());
  }

  public Reply put(String path, JsonNode body) {
    return send(request(path).PUT(BodyPublishers.ofString(body.toString())));
  }

  public Reply post(String path, JsonNode body) {
    return send(request(path).POST(BodyPublishers.ofString(body.toString())));
  }

  public Reply post(String path) {
    return send(request(path).POST(BodyPublishers.noBody()));
  }

  public Reply upload(String path, byte[] content, Map<String, String> headers) {
    HttpRequest.Builder request = request(path).POST(BodyPublishers.ofByteArray(content));
    headers.forEach(request::header);
    return send(request);
  }

  public Reply delete(String path) {
    return send(request(path).DELETE());
  }

  private HttpRequest.Builder request(String path) {
    String url = base.toString().replaceFirst("/*$", "/v3/") + resolve(path);
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url)).timeout(ANSWER_LIMIT);
    credentials.token().ifPresent(token -> request.header("Authorization", "Bearer " + token));
    return request;
  }

  /** No redirect is followed, so the token goes nowhere else. */
  private Reply send(HttpRequest.Builder request) {
    try {
      HttpResponse<String> response =
          http.send(request.build(), HttpResponse.BodyHandlers.ofString());
      if (response.statusCode() == 401) {
        String problem = credentials.token().isPresent() ? "refused the token" : "needs a token";
        throw new CliException(
            "CDAP at %s %s. Put a valid one in %s."
                .formatted(base, problem, Credentials.TOKEN_VARIABLE));
      }
      Reply reply = new Reply(response.statusCode(), response.body());
      return reply.isOk() ? reply : new Reply(reply.status(), credentials.redact(reply.body()));
    } catch (SSLException e) {
      throw new CliException(
          "Could not set up TLS with %s: %s If its certificate is from an authority of your own, name that with --ca-cert."
              .formatted(base, MessageText.message(String.valueOf(e.getMessage()))),
          e);
    } catch (IOException e) {
      throw new CliException("Could not reach CDAP at " + base + " (" + e + ").", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CliException("Interrupted.", e);
    }
  }
}
