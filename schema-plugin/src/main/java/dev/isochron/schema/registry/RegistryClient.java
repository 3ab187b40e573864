package dev.isochron.schema.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isochron.fault.Category;
import dev.isochron.fault.FaultException;
import dev.isochron.schema.definition.DefinitionObject;
import dev.isochron.schema.definition.DefinitionValue;
import dev.isochron.schema.definition.KeyPath;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tries the servers of one registry in turn, and retries while their failures are transient. */
final class RegistryClient {
  private static final Logger LOG = LoggerFactory.getLogger(RegistryClient.class);

  private final List<RegistryServer> servers;
  private final ClientProperties properties;
  private final KeyPath urls;
  private final int retries;
  private final int intervalMillis;

  RegistryClient(DefinitionObject object) {
    properties = new ClientProperties(object);
    int timeoutMillis =
        object.optional("connectionTimeoutMs").map(value -> value.integer(1)).orElse(60_000);
    retries = object.optional("retryAttempts").map(value -> value.integer(0)).orElse(3);
    intervalMillis =
        object.optional("retryIntervalMs").map(value -> value.integer(0)).orElse(5_000);
    urls = object.locationOf("baseUrls");
    servers =
        DefinitionValue.readAll(
            object.required("baseUrls").nonEmptyList(),
            url -> new RegistryServer(url, properties, timeoutMillis));
  }

  /** Returns a response that has a schema, or fails with a fault at the location. */
  JsonNode get(SchemaLookup lookup, KeyPath location) {
    properties.warnOfUnused();
    for (int round = 0; ; round++) {
      List<String> failures = new ArrayList<>();
      for (int i = 0; i < servers.size(); i++) {
        RegistryServer server = servers.get(i);
        RegistryResponse response = server.request(lookup);
        if (response.hasSchema()) {
          // References are asked of the server that works.
          Collections.rotate(servers, -i);
          return response.body;
        }
        if (!response.isTransient()) {
          throw fault(server + " " + response, response.status, lookup, location);
        }
        failures.add(server + " " + response);
      }
      String all = String.join(" ", failures);
      if (round == retries) {
        String tries = round == 0 ? "1 try" : (round + 1) + " tries";
        throw urls.fault(
            "No server gave " + lookup + " in " + tries + ". " + all,
            "Check the URLs, and that the registry is up.",
            Category.NETWORK);
      }
      LOG.warn("Asking the schema registry again in {} ms. {}", intervalMillis, all);
      pause();
    }
  }

  private FaultException fault(String reply, int status, SchemaLookup lookup, KeyPath location) {
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED
        || status == HttpURLConnection.HTTP_FORBIDDEN) {
      return urls.fault(
          "The registry refused access to " + lookup + ". " + reply,
          "Check the account in properties or headers.",
          Category.ACCESS);
    }
    if (status < HttpURLConnection.HTTP_BAD_REQUEST) {
      return urls.fault(
          reply,
          "Name the registry itself: a redirect is not followed, since it would get the credentials.");
    }
    return location.fault(
        "The registry did not give " + lookup + ". " + reply,
        "Check it, and the path in baseUrls.");
  }

  private void pause() {
    try {
      Thread.sleep(intervalMillis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw urls.fault("The wait for the registry was interrupted.", "Try again.");
    }
  }
}
