package dev.isochron.cli.cdap;

/** A failure whose message tells the user all there is to say. */
public final class CliException extends RuntimeException {
  public CliException(String message) {
    super(message);
  }

  public CliException(String message, Throwable cause) {
    super(message, cause);
  }
}
