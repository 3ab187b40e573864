package dev.isochron.schema.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.net.HttpURLConnection;

/** One server's response or failure. Its text completes "the server ...", and holds no secret. */
final class RegistryResponse {
  private static final int NONE = 0;
  private static final int TOO_MANY_REQUESTS = 429;

  final int status;
  final JsonNode body;
  private final String description;

  RegistryResponse(int status, JsonNode body, String description) {
    this.status = status;
    this.body = body;
    this.description = description;
  }

  static RegistryResponse none(String description) {
    return new RegistryResponse(NONE, MissingNode.getInstance(), description);
  }

  boolean hasSchema() {
    return status == HttpURLConnection.HTTP_OK && body.path("schema").isTextual();
  }

  /** Whether a retry might succeed. A 2xx with no schema counts, since a proxy may have sent it. */
  boolean isTransient() {
    return status < HttpURLConnection.HTTP_MULT_CHOICE
        || status >= HttpURLConnection.HTTP_INTERNAL_ERROR
        || status == HttpURLConnection.HTTP_CLIENT_TIMEOUT
        || status == TOO_MANY_REQUESTS;
  }

  @Override
  public String toString() {
    return description;
  }
}
