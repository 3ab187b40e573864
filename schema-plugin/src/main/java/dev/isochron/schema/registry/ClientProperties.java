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
import javax.net.ssl.SSLSocketFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A definition's headers, and its properties, which have the names of Confluent's client. */
final class ClientProperties {
  static final String AUTHORIZATION = "Authorization";

  private static final Logger LOG = LoggerFactory.getLogger(ClientProperties.class);
  private static final Pattern HEADER = Pattern.compile("[\\w!#$%&'*+.^`|~-]+:[\\t -~]*");

  private final KeyPath place;
  private final Map<String, String> unused = new LinkedHashMap<>();
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<String> secrets = new ArrayList<>();
  private final TlsStores stores;

  ClientProperties(DefinitionObject keys) {
    place = keys.placeOf("properties");
    pairsOf(keys, "properties")
        .forEach(
            (name, value) -> unused.put(name.replaceFirst("^schema\\.registry\\.", ""), value));
    requireSource("basic.auth.credentials.source", "USER_INFO|URL");
    requireSource("bearer.auth.credentials.source", "STATIC_TOKEN");
    take("basic.auth.user.info")
        .ifPresent(account -> headers.put(AUTHORIZATION, basic(account, secrets)));
    take("bearer.auth.token")
        .ifPresent(token -> addHeader(AUTHORIZATION, "Bearer " + token, place));
    take("bearer.auth.logical.cluster").ifPresent(id -> addHeader("target-sr-cluster", id, place));
    take("bearer.auth.identity.pool.id")
        .ifPresent(id -> addHeader("Confluent-Identity-Pool-Id", id, place));
    stores = new TlsStores(this::take, place);
    pairsOf(keys, "headers")
        .forEach((name, value) -> addHeader(name, value, keys.placeOf("headers")));
  }

  private static Map<String, String> pairsOf(DefinitionObject keys, String key) {
    return keys.optional(key).map(DefinitionValue::pairs).orElse(Collections.emptyMap());
  }

  private Optional<String> take(String name) {
    return Optional.ofNullable(unused.remove(name)).filter(value -> !value.isEmpty());
  }

  private void requireSource(String name, String supported) {
    if (take(name).filter(source -> !source.matches(supported)).isPresent()) {
      throw place.fault(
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

  Map<String, String> headers() {
    return headers;
  }

  List<String> secrets() {
    return secrets;
  }

  /** Empty if the JVM's own certificates serve. */
  Optional<SSLSocketFactory> sockets() {
    return stores.sockets();
  }

  /** A job's properties may be meant for Confluent's serializers too, so these are no error. */
  void warnOfUnused() {
    if (!unused.isEmpty()) {
      LOG.warn("{}: These properties have no effect: {}", place, unused.keySet());
      unused.clear();
    }
  }
}
