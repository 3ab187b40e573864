package dev.isochron.schema.registry;

import dev.isochron.schema.definition.DefinitionObject;
import dev.isochron.schema.definition.DefinitionValue;
import dev.isochron.schema.definition.KeyPath;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A definition's headers, and its properties, which have the names of Confluent's client. */
final class ClientProperties {
  static final String AUTHORIZATION = "Authorization";

  private static final Logger LOG = LoggerFactory.getLogger(ClientProperties.class);
  private static final Pattern HEADER = Pattern.compile("[\\w!#$%&'*+.^`|~-]+:[\\t -~]*");

  private final KeyPath location;
  private final Map<String, String> unused = new LinkedHashMap<>();
  final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  final List<String> secrets = new ArrayList<>();
  final TlsStores stores;

  ClientProperties(DefinitionObject object) {
    location = object.locationOf("properties");
    pairsOf(object, "properties")
        .forEach(
            (name, value) -> unused.put(name.replaceFirst("^schema\\.registry\\.", ""), value));
    requireSource("basic.auth.credentials.source", "USER_INFO|URL");
    requireSource("bearer.auth.credentials.source", "STATIC_TOKEN");
    take("basic.auth.user.info")
        .ifPresent(account -> headers.put(AUTHORIZATION, basic(account, secrets)));
    take("bearer.auth.token")
        .ifPresent(token -> addHeader(AUTHORIZATION, "Bearer " + token, location));
    take("bearer.auth.logical.cluster")
        .ifPresent(id -> addHeader("target-sr-cluster", id, location));
    take("bearer.auth.identity.pool.id")
        .ifPresent(id -> addHeader("Confluent-Identity-Pool-Id", id, location));
    stores = new TlsStores(this::take, location);
    pairsOf(object, "headers")
        .forEach((name, value) -> addHeader(name, value, object.locationOf("headers")));
  }

  private static Map<String, String> pairsOf(DefinitionObject object, String key) {
    return object.optional(key).map(DefinitionValue::pairs).orElse(Collections.emptyMap());
  }

  private Optional<String> take(String name) {
    return Optional.ofNullable(unused.remove(name)).filter(value -> !value.isEmpty());
  }

  private void requireSource(String name, String supported) {
    if (take(name).filter(source -> !source.matches(supported)).isPresent()) {
      throw location.fault(
          "That " + name + " is not supported.", "Use " + supported.replace("|", " or ") + ".");
    }
  }

  private void addHeader(String name, String value, KeyPath given) {
    if (name.contains(":") || !HEADER.matcher(name + ":" + value).matches()) {
      throw given.fault(
          "A header has a character that HTTP does not allow.",
          "Use printable ASCII, and no space in a name.");
    }
    headers.put(name, value);
    // Any header may be a key, with or without a scheme before it.
    secrets.add(value.substring(value.indexOf(' ') + 1));
  }

  /** The header's value for user:password. Adds its secrets to the list. */
  static String basic(String account, List<String> secrets) {
    String encoded = Base64.getEncoder().encodeToString(account.getBytes(StandardCharsets.UTF_8));
    Collections.addAll(secrets, encoded, account.substring(account.indexOf(':') + 1));
    return "Basic " + encoded;
  }

  /** A job's properties may be meant for Confluent's serializers too, so these are no error. */
  void warnOfUnused() {
    if (!unused.isEmpty()) {
      LOG.warn("{}: These properties have no effect: {}", location, unused.keySet());
      unused.clear();
    }
  }
}
