package dev.isochron.database.connect;

import dev.isochron.fault.Fault;

/** One try to connect that failed. It has no cause, since a driver's may quote a password. */
final class ConnectAttemptException extends Exception {
  private static final long serialVersionUID = 1L;

  private final Fault fault;
  private final boolean isTransient;

  ConnectAttemptException(Fault fault, boolean isTransient) {
    super(fault.problem());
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
