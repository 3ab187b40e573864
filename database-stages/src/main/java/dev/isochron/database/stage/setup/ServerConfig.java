package dev.isochron.database.stage.setup;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.properties.StageProperties;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import io.cdap.cdap.api.annotation.Name;
import java.io.UncheckedIOException;
import java.io.UnsupportedEncodingException;
import java.net.URLEncoder;
import java.util.Optional;
import javax.annotation.Nullable;

/** Declares the address of a database on a server. */
public class ServerConfig extends ConnectionConfig {
  @Name(PropertyNames.HOST)
  @Description("The server's host name or IP address.")
  @Macro
  @Nullable
  String host;

  @Name(PropertyNames.PORT)
  @Description("The server's port, if it is not the usual one.")
  @Macro
  @Nullable
  String port;

  @Name(PropertyNames.DATABASE)
  @Description("The database to use.")
  @Macro
  @Nullable
  String database;

  /** Builds {@code scheme://host:port/database}, so that no property can add to the URL. */
  public static Optional<ConnectionSpec.Builder> connection(
      StageProperties properties, String scheme, int defaultPort) {
    Optional<String> host = host(properties);
    int port = port(properties).orElse(defaultPort);
    Optional<String> database = properties.required(PropertyNames.DATABASE);
    if (!host.isPresent() || !database.isPresent()) {
      return Optional.empty();
    }
    return Optional.of(
        ConnectionSpec.to(scheme + "://" + host.get() + ":" + port + "/" + encode(database.get())));
  }

  /** A name or an address that is safe in a URL, with IPv6 in brackets. */
  public static Optional<String> host(StageProperties properties) {
    return properties.required(PropertyNames.HOST).flatMap(text -> urlHost(text, properties));
  }

  public static Optional<Integer> port(StageProperties properties) {
    return properties.integer(PropertyNames.PORT, 1, 65_535);
  }

  private static Optional<String> urlHost(String host, StageProperties properties) {
    if (host.matches("[\\w.-]+|\\[[\\p{XDigit}:.]+]")) {
      return Optional.of(host);
    }
    if (host.matches("[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,}")) {
      return Optional.of("[" + host + "]");
    }
    // Not quoted: a URL pasted here may hold a password.
    properties.reject(
        PropertyNames.HOST,
        "is not a host name or an IP address",
        "Give the host alone. The port and the database have properties of their own.");
    return Optional.empty();
  }

  private static String encode(String name) {
    try {
      return URLEncoder.encode(name, "UTF-8").replace("+", "%20");
    } catch (UnsupportedEncodingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
