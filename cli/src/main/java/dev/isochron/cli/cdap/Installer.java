package dev.isochron.cli.cdap;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Uploads our plugin JARs and the drivers, skipping those that CDAP already has. */
public final class Installer {
  private static final String DIGEST = "isochron.sha256";

  private final CdapClient cdap;
  private final Installation installation;

  public Installer(CdapClient cdap, Installation installation) {
    this.cdap = cdap;
    this.installation = installation;
  }

  public void installAll() throws IOException {
    for (PluginArtifact artifact : PluginArtifact.all()) {
      List<String> parents = new ArrayList<>();
      CdapClient.JSON
          .readTree(installation.jsonOf(artifact).toFile())
          .path("parents")
          .forEach(parent -> parents.add(parent.asText()));
      String extended = String.join("/", parents);
      install(artifact.name(), installation.jarOf(artifact), Map.of("Artifact-Extends", extended));

      ArrayNode driver = CdapClient.JSON.createArrayNode();
      driver
          .addObject()
          .put("name", artifact.driverName())
          .put("type", "jdbc")
          .put("className", artifact.driverClass());
      install(
          "isochron-driver-" + artifact.driverName(),
          artifact.driverJar(),
          Map.of("Artifact-Extends", extended, "Artifact-Plugins", driver.toString()));
    }
  }

  private void install(String name, Path jar, Map<String, String> headers) throws IOException {
    String artifact = CdapClient.NAMESPACE + "artifacts/" + name;
    String version = artifact + "/versions/" + Installation.version();
    String digest = digest(jar);
    CdapClient.Reply installed = cdap.get(version + "/properties");
    if (installed.isOk()) {
      if (installed.json().path(DIGEST).asText().equals(digest)) {
        return;
      }
      cdap.delete(version).orFail("replace " + name);
    }
    Map<String, String> all = new HashMap<>(headers);
    all.put("Artifact-Version", Installation.version());
    cdap.upload(artifact, jar, all).orFail("install " + name);
    cdap.put(version + "/properties", CdapClient.JSON.createObjectNode().put(DIGEST, digest))
        .orFail("install " + name);
  }

  private static String digest(Path file) throws IOException {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
