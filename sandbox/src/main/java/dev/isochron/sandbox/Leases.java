package dev.isochron.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Cleans up after commands that were killed. A command keeps a file locked while it lives, and
 * lists there the API paths of its secure keys and of its workflows' runs before it makes them. Its
 * runs have the file's name among their arguments.
 */
final class Leases {
  private static final Set<String> ENDED = Set.of("COMPLETED", "FAILED", "KILLED", "REJECTED");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int ANSWER_LIMIT_MILLIS = 10_000;

  /** A request that the command sent as it died may take this long to show. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  private final Path folder;
  private final String api;
  private final String token;
  private final Map<Path, Long> abandonedAt = new HashMap<>();

  Leases(Path folder, int port, String token) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.api = "http://127.0.0.1:" + port + "/v3/";
    this.token = token;
  }

  /**
   * Stops the runs and deletes the keys of dead commands. True once none of those runs is alive.
   */
  synchronized boolean sweep() {
    try (Stream<Path> files = Files.list(folder)) {
      boolean isQuiet = true;
      for (Path lease : files.filter(file -> file.toString().endsWith(".lease")).toList()) {
        isQuiet &= !isAbandoned(lease) || revoke(lease);
      }
      return isQuiet;
    } catch (IOException e) {
      System.err.println("Could not clean up after a killed command yet: " + e);
      return false;
    }
  }

  private static boolean isAbandoned(Path lease) throws IOException {
    try (FileChannel file = FileChannel.open(lease, StandardOpenOption.WRITE)) {
      return file.tryLock() != null && Files.exists(lease);
    } catch (NoSuchFileException givenBack) {
      return false;
    }
  }

  private boolean revoke(Path lease) throws IOException {
    long since = abandonedAt.computeIfAbsent(lease, any -> System.nanoTime());
    List<String> paths = Files.readAllLines(lease).stream().distinct().toList();
    boolean isQuiet = true;
    for (String path : paths) {
      if (path.endsWith("/runs")) {
        isQuiet &= stopRuns(path, lease.getFileName().toString());
      }
    }
    for (String path : paths) {
      if (path.contains("/securekeys/")) {
        call("DELETE", path);
      }
    }
    if (isQuiet && System.nanoTime() - since > GRACE.toNanos()) {
      Files.delete(lease);
      abandonedAt.remove(lease);
    }
    return isQuiet;
  }

  private boolean stopRuns(String runs, String lease) throws IOException {
    boolean isQuiet = true;
    for (JsonNode run : JSON.readTree(call("GET", runs))) {
      String status = run.path("status").asText();
      if (!ENDED.contains(status) && run.at("/properties/runtimeArgs").asText().contains(lease)) {
        isQuiet = false;
        if (!status.equals("STOPPING")) {
          call("POST", runs + "/" + run.path("runid").asText() + "/stop");
        }
      }
    }
    return isQuiet;
  }

  /** The response's body, which is empty if CDAP finds nothing to act on. */
  private String call(String method, String path) throws IOException {
    HttpURLConnection request = (HttpURLConnection) URI.create(api + path).toURL().openConnection();
    request.setRequestMethod(method);
    request.setRequestProperty("Authorization", "Bearer " + token);
    request.setReadTimeout(ANSWER_LIMIT_MILLIS);
    if (request.getResponseCode() / 100 == 4) {
      return "";
    }
    try (InputStream answer = request.getInputStream()) {
      return new String(answer.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
