package dev.isochron.mysql.stage;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.stage.setup.ServerConfig;
import dev.isochron.support.properties.StageProperties;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** Declares the properties of a MySQL connection, and reads them. */
public final class MysqlConnectionConfig extends ServerConfig {
  private static final String TRUST_STORE = "trustCertificateKeyStoreUrl";

  /** Properties that Connector/J takes under the same names. */
  private static final String[] PASSED_ON = {
    "clientCertificateKeyStoreUrl",
    "clientCertificateKeyStorePassword",
    TRUST_STORE,
    "trustCertificateKeyStorePassword"
  };

  @Description("Whether to encrypt the connection: If available (the default), Yes or No.")
  @Macro
  @Nullable
  String useSSL;

  @Description("The URL of the key store that holds the client's certificate.")
  @Macro
  @Nullable
  String clientCertificateKeyStoreUrl;

  @Description("The password of the client's key store.")
  @Macro
  @Nullable
  String clientCertificateKeyStorePassword;

  @Description("The URL of the key store of trusted authorities. With Yes, the server is verified.")
  @Macro
  @Nullable
  String trustCertificateKeyStoreUrl;

  @Description("The password of the key store of trusted authorities.")
  @Macro
  @Nullable
  String trustCertificateKeyStorePassword;

  @Description("Whether to compress the traffic.")
  @Macro
  @Nullable
  String useCompression;

  @Description("Accepted and never honoured: reconnecting would lose the task's transaction.")
  @Macro
  @Nullable
  String autoReconnect;

  @Description("The session's sql_mode. STRICT_ALL_TABLES and NO_AUTO_VALUE_ON_ZERO are added.")
  @Macro
  @Nullable
  String sqlMode;

  @Description("Whether double quotes enclose names rather than strings.")
  @Macro
  @Nullable
  String useAnsiQuotes;

  static Optional<ConnectionSpec.Builder> read(StageProperties properties) {
    Map<String, String> driver = new LinkedHashMap<>();
    for (String name : PASSED_ON) {
      properties.exactText(name).ifPresent(value -> driver.put(name, value));
    }
    properties.flag("useCompression").ifPresent(on -> driver.put("useCompression", on.toString()));
    String ssl = properties.choice("useSSL", "If available", "Yes", "No").orElse("");
    if (ssl.equals("Yes")) {
      driver.put("sslMode", driver.containsKey(TRUST_STORE) ? "VERIFY_CA" : "REQUIRED");
    } else if (ssl.equals("No")) {
      driver.put("sslMode", "DISABLED");
    }

    List<String> queries = new ArrayList<>();
    properties
        .parsed(
            "sqlMode",
            "Use the names of SQL modes, between commas.",
            modes -> modes.matches("[\\w, ]+") ? modes.replace(" ", "") : null)
        .ifPresent(modes -> queries.add("SET sql_mode = '" + modes + "'"));
    if (properties.flag("useAnsiQuotes").orElse(false)) {
      queries.add("SET sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'ANSI_QUOTES')");
    }

    Optional<ConnectionSpec.Builder> connection = connection(properties, "jdbc:mysql", 3306);
    connection.ifPresent(
        builder -> {
          driver.forEach(builder::property);
          queries.forEach(builder::initQuery);
        });
    return connection;
  }
}
