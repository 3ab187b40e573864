package dev.isochron.schema.protobuf;

/** A part of a message that a record cannot hold exactly. */
public final class UnfitFieldException extends Exception {
  private static final long serialVersionUID = 1L;

  /** The path is empty for the message itself. */
  UnfitFieldException(String path, String problem) {
    super((path.isEmpty() ? "In the message, " : "In the field '" + path + "', ") + problem + ".");
  }
}
