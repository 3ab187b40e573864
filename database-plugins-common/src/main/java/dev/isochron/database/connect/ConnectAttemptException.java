package dev.isochron.database.connect;

import dev.isochron.fault.Fault;

/** One try to connect that failed. Its cause is the driver's exception, redacted. */
final class ConnectAttemptException extends Exception {
  private final Fault fault;
  private final boolean isTransient;

  ConnectAttemptException(Fault fault, boolean isTransient, Throwable cause) {
    super(fault.problem(), cause);
    this.fault = fault;
    this.isTransient = isTransient;
  }

  Fault fault() {
    return fault;
  }

  boolean isTransient() {
    return isTransient;
  }
}
