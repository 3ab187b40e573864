package dev.isochron.cli.job;

/** A mistake in a job file. */
public final class JobException extends RuntimeException {
  /** A value that came from the environment has no line, which a negative number says. */
  JobException(int line, String problem) {
    super((line > 0 ? "The job file, line " + line + ": " : "The job file: ") + problem);
  }
}
