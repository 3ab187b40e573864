package dev.isochron.cli.cdap;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isochron.database.fault.Shown;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;

/** CDAP's REST API. Paths start after {@code /v3/}. */
public final class CdapClient {
  /** The namespace that pipelines run in. */
  public static final String NAMESPACE = "namespaces/default/";

  public static final ObjectMapper JSON = new ObjectMapper();

  private static final Duration ANSWER_LIMIT = Duration.ofMinutes(10);

  private final URI base;
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(10))
          .build();

  public CdapClient(URI base) {
    this.base = base;
  }

  public URI base() {
    return base;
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
            "Could not " + doing + ": CDAP answered " + status + ", " + Shown.message(body));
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
    return send(request(path).PUT(HttpRequest.BodyPublishers.ofString(body.toString())));
  }

  public Reply post(String path, JsonNode body) {
    return send(request(path).POST(HttpRequest.BodyPublishers.ofString(body.toString())));
  }

  public Reply post(String path) {
    return send(request(path).POST(HttpRequest.BodyPublishers.noBody()));
  }

  public Reply upload(String path, byte[] content, Map<String, String> headers) {
    HttpRequest.Builder request =
        request(path).POST(HttpRequest.BodyPublishers.ofByteArray(content));
    headers.forEach(request::header);
    return send(request);
  }

  public Reply delete(String path) {
    return send(request(path).DELETE());
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(base.toString().replaceFirst("/*$", "/v3/") + path))
        .timeout(ANSWER_LIMIT);
  }

  private Reply send(HttpRequest.Builder request) {
    try {
      HttpResponse<String> response =
          http.send(request.build(), HttpResponse.BodyHandlers.ofString());
      return new Reply(response.statusCode(), response.body());
    } catch (IOException e) {
      throw new CliException("Could not reach CDAP at " + base + " (" + e + ").", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CliException("Interrupted.", e);
    }
  }
}
