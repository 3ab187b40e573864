package dev.isochron.cli.explore;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.Pause;
import dev.isochron.cli.pipeline.PipelineRun;
import dev.isochron.dataset.explore.Exports;
import dev.isochron.fault.MessageText;
import dev.isochron.values.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Installs and runs the application that gets partitions and rows out of the embedded CDAP. */
final class ExploreProgram {
  private static final String NAME = "isochron-explore";
  private static final String APPLICATION = CdapClient.NAMESPACE + "apps/" + NAME;
  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final long POLL_MILLIS = 50;

  private final CdapClient cdap;

  ExploreProgram(CdapClient cdap) {
    this.cdap = cdap;
  }

  /** Leaves the {@link Exports} of these datasets in the folder. */
  void export(List<String> names, Path folder) throws IOException {
    install();
    ArrayNode programs = CdapClient.JSON.createArrayNode();
    programs
        .addObject()
        .put("appId", NAME)
        .put("programType", "Workflow")
        .put("programId", Exports.WORKFLOW)
        .putObject("runtimeargs")
        .put(Exports.FOLDER, folder.toString())
        .put(Exports.DATASETS, String.join(",", names));
    JsonNode started =
        cdap.post(CdapClient.NAMESPACE + "start", programs).orFail("start " + NAME).json().path(0);
    if (!started.hasNonNull("runId")) {
      throw new CliException(
          "Could not start " + NAME + ": " + MessageText.message(started.path("error").asText()));
    }
    String run =
        APPLICATION + "/workflows/" + Exports.WORKFLOW + "/runs/" + started.path("runId").asText();
    if (!awaitEnd(run).equals("COMPLETED")) {
      Path failure = Exports.failureIn(folder);
      throw new CliException(
          Files.exists(failure)
              ? MessageText.message(Files.readString(failure))
              : "CDAP could not run " + NAME + ". Its log is in the home's logs folder.");
    }
  }

  private String awaitEnd(String run) {
    // The run's record appears a moment after the start.
    Pause.until(() -> cdap.get(run).isOk(), START_LIMIT);
    while (true) {
      String status = cdap.get(run).orFail("follow " + NAME).json().path("status").asText();
      if (PipelineRun.ENDED.contains(status)) {
        return status;
      }
      Pause.millis(POLL_MILLIS);
    }
  }

  private void install() throws IOException {
    byte[] jar = jar();
    String version = "1.0.0-" + UUID.nameUUIDFromBytes(jar).toString().replace("-", "");
    if (isInstalled(version)) {
      return;
    }
    CdapClient.Reply uploaded =
        cdap.upload(
            CdapClient.NAMESPACE + "artifacts/" + NAME, jar, Map.of("Artifact-Version", version));
    if (uploaded.status() != 409) {
      uploaded.orFail("install " + NAME);
    }
    ObjectNode request = CdapClient.JSON.createObjectNode();
    request.putObject("artifact").put("name", NAME).put("version", version).put("scope", "USER");
    CdapClient.Reply deployed = cdap.put(APPLICATION, request);
    // Another explore may be deploying it too.
    if (!deployed.isOk() && !isInstalled(version)) {
      deployed.orFail("deploy " + NAME);
    }
  }

  private boolean isInstalled(String version) {
    CdapClient.Reply found = cdap.get(APPLICATION);
    return found.isOk() && found.json().at("/artifact/version").asText().equals(version);
  }

  /** The application needs only our own classes. The same build always gives the same bytes. */
  private static byte[] jar() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes)) {
      out.putNextEntry(entry(JarFile.MANIFEST_NAME));
      out.write(
          ("Manifest-Version: 1.0\nMain-Class: " + Exports.APPLICATION_CLASS + "\n")
              .getBytes(StandardCharsets.UTF_8));
      for (Class<?> member : List.of(Exports.class, Kind.class)) {
        try (ZipInputStream in =
            new ZipInputStream(
                member.getProtectionDomain().getCodeSource().getLocation().openStream())) {
          for (ZipEntry found = in.getNextEntry(); found != null; found = in.getNextEntry()) {
            if (found.getName().endsWith(".class")) {
              out.putNextEntry(entry(found.getName()));
              in.transferTo(out);
            }
          }
        }
      }
    }
    return bytes.toByteArray();
  }

  private static ZipEntry entry(String name) {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(LocalDate.of(2000, 1, 1).atStartOfDay());
    return entry;
  }
}
