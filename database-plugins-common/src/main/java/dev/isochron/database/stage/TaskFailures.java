package dev.isochron.database.stage;

import dev.isochron.database.fault.FaultException;
import java.io.IOException;

/** Turns the engine's failures into ones that Spark can carry from a task to its driver. */
final class TaskFailures {
  private TaskFailures() {}

  /** Our own exception's class is not exported, so the driver could not deserialize it. */
  static IOException portable(FaultException failure) {
    IOException portable = new IOException(failure.getMessage());
    portable.setStackTrace(failure.getStackTrace());
    return portable;
  }
}
