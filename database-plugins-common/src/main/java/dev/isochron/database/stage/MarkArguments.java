package dev.isochron.database.stage;

/** The runtime arguments with which the CLI steers incremental reads. */
public final class MarkArguments {
  /** With any value, the run reads as a first one does, and then saves its mark as usual. */
  public static final String START_OVER = "isochron.marks.startOver";

  private MarkArguments() {}
}
