package dev.isochron.schema.registry;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.fault.Secrets;
import dev.isochron.schema.definition.DefinitionValue;
import dev.isochron.schema.definition.SchemaFile;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.MalformedURLException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.HttpsURLConnection;

/** One server of a registry. Its text is its URL without the account. */
final class RegistryServer {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final String base;
  private final ClientProperties properties;
  private final int timeoutMillis;
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<String> secrets;

  RegistryServer(DefinitionValue url, ClientProperties properties, int timeoutMillis) {
    this.properties = properties;
    this.timeoutMillis = timeoutMillis;
    URI uri = parse(url);
    String authority = uri.getRawAuthority();
    int at = authority.lastIndexOf('@');
    base =
        uri.getScheme()
            + "://"
            + authority.substring(at + 1)
            + uri.getRawPath().replaceFirst("/+$", "");
    secrets = new ArrayList<>(properties.secrets);
    headers.put("Accept", "application/vnd.schemaregistry.v1+json, application/json");
    if (at >= 0) {
      String decoded = uri.getAuthority();
      String account = decoded.substring(0, decoded.lastIndexOf('@'));
      headers.put(ClientProperties.AUTHORIZATION, ClientProperties.basic(account, secrets));
    }
    headers.putAll(properties.headers);
  }

  private static URI parse(DefinitionValue url) {
    FaultException invalid =
        url.location()
            .fault(
                "It is not the URL of a registry.",
                "Write it as \"https://host:8081\", with no query.");
    try {
      URI uri = new URI(url.text().trim());
      if (!String.valueOf(uri.getScheme()).matches("(?i)https?")
          || uri.getRawAuthority() == null
          || uri.getRawQuery() != null
          || uri.getRawFragment() != null
          || uri.getRawPath().contains("@")
          || uri.toURL().getHost().isEmpty()
          || uri.toURL().getPort() > 65_535) {
        throw invalid;
      }
      return uri;
    } catch (URISyntaxException | MalformedURLException e) {
      throw invalid;
    }
  }

  RegistryResponse request(SchemaLookup lookup) {
    HttpURLConnection connection = null;
    try {
      connection = (HttpURLConnection) new URL(base + lookup.path()).openConnection();
      connection.setConnectTimeout(timeoutMillis);
      connection.setReadTimeout(timeoutMillis);
      connection.setInstanceFollowRedirects(false);
      headers.forEach(connection::setRequestProperty);
      if (connection instanceof HttpsURLConnection) {
        properties
            .stores
            .sockets()
            .ifPresent(((HttpsURLConnection) connection)::setSSLSocketFactory);
      }
      return responseOf(connection);
    } catch (IOException e) {
      return RegistryResponse.none(
          "failed: " + redact(e.getClass().getSimpleName() + ": " + e.getMessage()));
    } finally {
      if (connection != null) {
        connection.disconnect();
      }
    }
  }

  private RegistryResponse responseOf(HttpURLConnection connection) throws IOException {
    int status = connection.getResponseCode();
    JsonNode body = MissingNode.getInstance();
    boolean isOk = status == HttpURLConnection.HTTP_OK;
    try (InputStream in = isOk ? connection.getInputStream() : connection.getErrorStream()) {
      if (in != null) {
        body = JSON.readTree(SchemaFile.bytesOf(withDeadline(in)));
      }
    } catch (JsonProcessingException e) {
      return new RegistryResponse(status, body, "answered " + status + ", with no JSON.");
    } catch (IOException e) {
      // An error status is still valid if its body was cut off.
      if (isOk) {
        throw e;
      }
    }
    String message = body.path("message").asText(isOk ? "no schema" : "");
    return new RegistryResponse(
        status, body, "answered " + status + (message.isEmpty() ? "." : ": " + redact(message)));
  }

  /** The read timeout starts again with every byte. */
  private InputStream withDeadline(InputStream body) {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
    return new FilterInputStream(body) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        if (System.nanoTime() - deadline > 0) {
          throw new SocketTimeoutException("Read timed out");
        }
        return super.read(buffer, offset, length);
      }
    };
  }

  private String redact(String message) {
    return MessageText.message(Secrets.hide(message, secrets));
  }

  @Override
  public String toString() {
    return base;
  }
}
