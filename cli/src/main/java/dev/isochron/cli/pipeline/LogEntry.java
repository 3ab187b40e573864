package dev.isochron.cli.pipeline;

/**
 * One event in a run's log. It may hold a secret, since hiding one could change the words that it
 * is known by.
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
