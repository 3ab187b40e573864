package dev.isochron.schema.protobuf;

/** A part of a message that a record has no place for. */
public final class UnfitFieldException extends Exception {
  /** The path is empty for the message itself. */
  public UnfitFieldException(String path, String problem) {
    super((path.isEmpty() ? "In the message, " : "In the field '" + path + "', ") + problem + ".");
  }
}
