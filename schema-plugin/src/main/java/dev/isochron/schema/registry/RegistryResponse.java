package dev.isochron.schema.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.net.HttpURLConnection;

/** What came of asking one server. Its text completes "the server ...", and holds no secret. */
final class RegistryResponse {
  private static final int NONE = 0;
  private static final int TOO_MANY_REQUESTS = 429;

  private final int status;
  private final JsonNode body;
  private final String account;

  RegistryResponse(int status, JsonNode body, String account) {
    this.status = status;
    this.body = body;
    this.account = account;
  }

  static RegistryResponse none(String account) {
    return new RegistryResponse(NONE, MissingNode.getInstance(), account);
  }

  boolean hasSchema() {
    return status == HttpURLConnection.HTTP_OK && body.path("schema").isTextual();
  }

  /** Whether another server, or this one later, might do better. A proxy's own page is such. */
  boolean mayPass() {
    return status < HttpURLConnection.HTTP_MULT_CHOICE
        || status >= HttpURLConnection.HTTP_INTERNAL_ERROR
        || status == HttpURLConnection.HTTP_CLIENT_TIMEOUT
        || status == TOO_MANY_REQUESTS;
  }

  int status() {
    return status;
  }

  JsonNode body() {
    return body;
  }

  @Override
  public String toString() {
    return account;
  }
}
