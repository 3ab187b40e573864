package dev.isochron.support.properties;

import java.util.stream.Stream;

/**
 * Who has asked CDAP to configure a stage. CDAP makes the same call for both, so only the call
 * stack tells. A stage asks once, as the call comes in.
 */
public enum Caller {
  /** Someone pressed Validate or Get Schema, and wants every check that can be made. */
  STUDIO,
  /**
   * It must accept whatever might run: people put a macro into a stage whose table or server is not
   * there yet.
   */
  DEPLOYMENT;

  private static final String STUDIO_PACKAGE = "io.cdap.cdap.datapipeline.service.";

  public static Caller detect() {
    return Stream.of(Thread.currentThread().getStackTrace())
            .anyMatch(frame -> frame.getClassName().startsWith(STUDIO_PACKAGE))
        ? STUDIO
        : DEPLOYMENT;
  }
}
