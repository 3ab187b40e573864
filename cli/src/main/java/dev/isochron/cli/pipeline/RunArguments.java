package dev.isochron.cli.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CdapLease;
import dev.isochron.cli.cdap.Cleanup;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.fault.Secrets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A run's arguments. CDAP logs those in clear, so a secret waits in its secure store for as long as
 * the run lasts, and the argument only refers to it.
 */
public final class RunArguments {
  private static final String KEYS = CdapClient.NAMESPACE + "securekeys";
  private static final String KEY_PREFIX = "isochron-argument-";

  private final Map<String, String> plain = new LinkedHashMap<>();
  private final Map<String, String> secret = new LinkedHashMap<>();

  /** One that looks like a secret is kept as one. */
  public RunArguments add(String name, String value) {
    requireDecoded(name, value);
    if (!value.contains("${") && Secrets.appearIn(name, value)) {
      return addSecret(name, value);
    }
    plain.put(name, value);
    return this;
  }

  public RunArguments addSecret(String name, String value) {
    requireDecoded(name, value);
    if (value.contains("${")) {
      throw new CliException(
          "The secret for '"
              + name
              + "' holds \"${\", which CDAP would expand as a macro and log.");
    }
    // The secure store refuses empty text, which hides nothing anyway.
    (value.isEmpty() ? plain : secret).put(name, value);
    return this;
  }

  /** The JVM replaces bytes that the locale's character set lacks. */
  private static void requireDecoded(String name, String value) {
    if (value.indexOf('\uFFFD') >= 0) {
      throw new CliException(
          "The value for '" + name + "' is not text in this locale. Try LC_ALL=C.UTF-8.");
    }
  }

  /** Stores the secrets until the cleanup runs, and gives the arguments to start with. */
  ObjectNode publish(CdapClient cdap, Cleanup cleanup, Optional<CdapLease> lease) {
    ObjectNode arguments = CdapClient.JSON.createObjectNode();
    plain.forEach(arguments::put);
    lease.ifPresent(held -> arguments.put(CdapLease.ARGUMENT, held.name()));
    secret.forEach(
        (name, value) -> {
          String key = KEY_PREFIX + UUID.randomUUID();
          ObjectNode entry =
              CdapClient.JSON.createObjectNode().put("data", value).put("description", name);
          entry.putObject("properties");
          lease.ifPresent(held -> held.cover(cdap, KEYS + "/" + key));
          int status = cdap.put(KEYS + "/" + key, entry).status();
          if (status != 200) {
            throw new CliException(
                "Could not put the secret for '%s' in CDAP's secure store (status %d). Is it on?"
                    .formatted(name, status));
          }
          cleanup.add(() -> cdap.delete(KEYS + "/" + key).orFail("delete the secure key " + key));
          arguments.put(name, "${secure(" + key + ")}");
        });
    return arguments;
  }

  /** Deletes the secrets of killed runs. Only for a CDAP that nobody else is using. */
  public static void deleteLeftovers(CdapClient cdap) {
    for (JsonNode key : cdap.get(KEYS).orFail("list the secure keys").json()) {
      String name = key.path("name").asText();
      if (name.startsWith(KEY_PREFIX)) {
        cdap.delete(KEYS + "/" + name).orFail("delete the secure key " + name);
      }
    }
  }

  public boolean mention(String text) {
    return Stream.concat(plain.values().stream(), secret.values().stream())
        .anyMatch(value -> value.contains(text));
  }

  /** For text that CDAP or another plugin wrote. */
  String redact(String text) {
    String redacted = text;
    for (String value : secret.values()) {
      redacted = redacted.replace(value, "***");
    }
    return redacted;
  }
}
