package dev.isochron.it.servers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Installation;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;

/** A real Apicurio Registry, through its implementation of Confluent's REST API. */
public final class SchemaRegistry {
  private static SchemaRegistry instance;

  private final int port = FreePort.find();
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private SchemaRegistry() throws Exception {
    Path unpacked = Installation.current().root().resolve("test-servers/target/registry");
    Programs.serve(
        List.of(
            Programs.ofJdk("java"),
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-Dquarkus.http.host=127.0.0.1",
            "-Dquarkus.http.port=" + port,
            "-jar",
            Programs.findAll(unpacked, ".*-runner\\.jar").get(0).toString()),
        Programs.scratch("registry").resolve("server.log"),
        () -> send(HttpRequest.newBuilder(URI.create(url() + "/subjects"))));
  }

  public static synchronized SchemaRegistry get() throws Exception {
    if (instance == null) {
      instance = new SchemaRegistry();
    }
    return instance;
  }

  public String url() {
    return "http://127.0.0.1:" + port + "/apis/ccompat/v7";
  }

  /**
   * Adds a version, and gives its id. It refers to version 1 of each subject, which is its type's
   * name.
   */
  public int register(String subject, String type, String schema, String... references)
      throws IOException, InterruptedException {
    ObjectNode body =
        CdapClient.JSON.createObjectNode().put("schemaType", type).put("schema", schema);
    for (String name : references) {
      body.withArrayProperty("references")
          .addObject()
          .put("name", name)
          .put("subject", name)
          .put("version", 1);
    }
    return send(HttpRequest.newBuilder(
                URI.create(url() + "/subjects/" + CdapClient.escape(subject) + "/versions"))
            .header("Content-Type", "application/vnd.schemaregistry.v1+json")
            .POST(HttpRequest.BodyPublishers.ofString(body.toString())))
        .get("id")
        .asInt();
  }

  private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> reply = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() != 200) {
      throw new IOException(reply.body());
    }
    return CdapClient.JSON.readTree(reply.body());
  }
}
