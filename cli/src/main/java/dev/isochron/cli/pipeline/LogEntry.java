package dev.isochron.cli.pipeline;

/**
 * One event in a run's log, with no secret argument in it.
 *
 * @param stackTrace empty if it has none
 */
record LogEntry(String level, String logger, String message, String stackTrace) {
  boolean isOurWarning() {
    return level.equals("WARN")
        && logger.startsWith("dev.isochron.")
        && !logger.startsWith("dev.isochron.shaded.");
  }
}
