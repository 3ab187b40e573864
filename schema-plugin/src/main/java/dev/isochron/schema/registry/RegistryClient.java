package dev.isochron.schema.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isochron.fault.Category;
import dev.isochron.fault.FaultException;
import dev.isochron.schema.definition.DefinitionObject;
import dev.isochron.schema.definition.KeyPath;
import dev.isochron.schema.definition.ListReader;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the servers of one registry in turn, and again while their failures may pass. */
final class RegistryClient {
  private static final Logger LOG = LoggerFactory.getLogger(RegistryClient.class);

  private final List<RegistryServer> servers;
  private final ClientProperties properties;
  private final KeyPath urls;
  private final int retries;
  private final int intervalMillis;

  RegistryClient(DefinitionObject keys) {
    properties = new ClientProperties(keys);
    int timeoutMillis =
        keys.optional("connectionTimeoutMs").map(value -> value.integer(1)).orElse(60_000);
    retries = keys.optional("retryAttempts").map(value -> value.integer(0)).orElse(3);
    intervalMillis = keys.optional("retryIntervalMs").map(value -> value.integer(0)).orElse(5_000);
    urls = keys.placeOf("baseUrls");
    servers =
        ListReader.of(
            keys.required("baseUrls").filledList(),
            url -> new RegistryServer(url, properties, timeoutMillis));
  }

  /** A reply that has a schema. The place is blamed if there is none. */
  JsonNode get(SchemaLookup lookup, KeyPath place) {
    properties.warnOfUnused();
    for (int round = 0; ; round++) {
      List<String> failures = new ArrayList<>();
      for (int i = 0; i < servers.size(); i++) {
        RegistryServer server = servers.get(i);
        RegistryResponse answer = server.ask(lookup);
        if (answer.hasSchema()) {
          // References are asked of the server that works.
          Collections.rotate(servers, -i);
          return answer.body();
        }
        if (!answer.mayPass()) {
          throw refusal(server + " " + answer, answer.status(), lookup, place);
        }
        failures.add(server + " " + answer);
      }
      String all = String.join(" ", failures);
      if (round == retries) {
        throw urls.fault(
            "No server gave "
                + lookup
                + " in "
                + (round == 0 ? "1 try. " : (round + 1) + " tries. ")
                + all,
            "Check the URLs, and that the registry is up.",
            Category.NETWORK);
      }
      LOG.warn("Asking the schema registry again in {} ms. {}", intervalMillis, all);
      pause();
    }
  }

  private FaultException refusal(String reply, int status, SchemaLookup lookup, KeyPath place) {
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
    return place.fault(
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
