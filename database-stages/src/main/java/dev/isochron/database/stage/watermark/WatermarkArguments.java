package dev.isochron.database.stage.watermark;

/** The runtime arguments with which the CLI steers incremental reads. */
public final class WatermarkArguments {
  /**
   * When the target was seen to be empty, in milliseconds since 1970. The run ignores a watermark
   * from before then, and not one that another run has saved since.
   */
  public static final String START_OVER = "isochron.marks.startOver";

  private WatermarkArguments() {}
}
