package dev.isochron.cli.pipeline;

import com.fasterxml.jackson.databind.JsonNode;

/** One event in a run's log, as CDAP returns it. Secrets in it are not yet hidden. */
record LogEntry(JsonNode json) {
  String message() {
    return json.path("message").asText();
  }

  /** Empty if it has none. */
  String stackTrace() {
    return json.path("stackTrace").asText();
  }

  boolean isOurWarning() {
    String logger = json.path("loggerName").asText();
    return json.path("logLevel").asText().equals("WARN")
        && logger.startsWith("dev.isochron.")
        && !logger.startsWith("dev.isochron.shaded.");
  }
}
